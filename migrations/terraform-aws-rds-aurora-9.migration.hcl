source  = "terraform-aws-modules/rds-aurora/aws"
version = "9.0.0"

module "." {
  old_default "backup_retention_period" { value = 7 }
}
