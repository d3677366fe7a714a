module "own_group" {
  source  = "terraform-aws-modules/rds-aurora/aws"
  version = "10.0.0"

  cluster_instance_class = "db.r6g.large"

  cluster_parameter_group = {
    name   = "orders"
    family = "aurora-postgresql16"
    parameters = [
      {
        # Slow statements only.
        name  = "log_min_duration_statement"
        value = 4000
      },
    ]
  }
}

module "shared_group" {
  source  = "terraform-aws-modules/rds-aurora/aws"
  version = "10.0.0"

  cluster_parameter_group_name = "shared"
}
