source  = "terraform-aws-modules/rds/aws"
version = "5.0.0"

module "." {
  report "cross_region_replica" { message = "version 5 has no such variable" }

  output "db_master_password" { report = "version 5 has no such output" }
}

module "modules/db_instance" {
  output "db_instance_master_password" { report = "version 5 has no such output" }
}
