source  = "terraform-aws-modules/lambda/aws"
version = "8.0.0"

module "." {
  remove "policy_path" { when = old == null }
}
