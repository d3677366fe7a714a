module "vpc" {
  source  = "terraform-aws-modules/vpc/aws"
  version = "~> 3.19"

  cidr               = "10.1.0.0/16"
  enable_classiclink = false
}
