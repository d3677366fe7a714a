source  = "terraform-aws-modules/rds/aws"
version = "4.0.0"

rename "variable" {
  from = "name"
  to   = "db_name"
}
