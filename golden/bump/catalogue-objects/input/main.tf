module "own_group" {
  source  = "terraform-aws-modules/rds-aurora/aws"
  version = "9.16.1"

  instance_class = "db.r6g.large"

  create_db_cluster_parameter_group = true
  db_cluster_parameter_group_name   = "orders"
  db_cluster_parameter_group_family = "aurora-postgresql16"
  db_cluster_parameter_group_parameters = [
    {
      # Slow statements only.
      name  = "log_min_duration_statement"
      value = 4000
    },
  ]
}

module "shared_group" {
  source  = "terraform-aws-modules/rds-aurora/aws"
  version = "9.16.1"

  db_cluster_parameter_group_name   = "shared"
  db_cluster_parameter_group_family = "aurora-postgresql16"
}
