source  = "terraform-aws-modules/iam/aws"
version = "5.0.0"

module "modules/iam-eks-role" {
  report "provider_url_sa_pairs" { message = "version 5 has no such variable" }

  report "role_policy_arns" {
    message = "`role_policy_arns` is now a map; rewrite it, and move the state of each attachment"
  }
}

module "modules/iam-role-for-service-accounts-eks" {
  report "karpenter_controller_cluster_ids" { message = "version 5 has no such variable" }

  report "role_policy_arns" {
    message = "`role_policy_arns` is now a map; rewrite it, and move the state of each attachment"
  }
}
