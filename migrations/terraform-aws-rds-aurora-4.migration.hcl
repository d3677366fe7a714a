source  = "terraform-aws-modules/rds-aurora/aws"
version = "4.0.0"

module "." {
  report "iam_partition" "permissions_boundary" { message = "version 4 has no such variable" }
}
