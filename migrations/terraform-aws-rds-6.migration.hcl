source  = "terraform-aws-modules/rds/aws"
version = "6.0.0"

rename "output" {
  from = "db_instance_id"
  to   = "db_instance_identifier"
}
