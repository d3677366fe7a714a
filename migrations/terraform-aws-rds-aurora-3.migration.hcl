source  = "terraform-aws-modules/rds-aurora/aws"
version = "3.0.0"

module "." {
  report "allowed_security_groups_count" { message = "version 3 has no such variable" }
}
