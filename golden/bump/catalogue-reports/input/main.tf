module "plain" {
  source  = "terraform-aws-modules/eks/aws"
  version = "~> 20.0"

  cluster_name              = "main"
  cluster_encryption_config = {}
}

module "encrypted" {
  source  = "terraform-aws-modules/eks/aws"
  version = "~> 20.0"

  cluster_encryption_config = { provider_key_arn = local.key }
}

module "with_defaults" {
  source  = "terraform-aws-modules/eks/aws"
  version = "20.37.2"

  eks_managed_node_group_defaults = { instance_types = ["t3.large"] }
}

module "auth" {
  source  = "terraform-aws-modules/eks/aws//modules/aws-auth"
  version = "~> 20.0"
}

locals {
  key = "alias/main"
}
