source  = "terraform-aws-modules/eks/aws"
version = "20.0.0"

module "." {
  remove "aws_auth_accounts" "aws_auth_fargate_profile_pod_execution_role_arns" {
    when      = old == []
    otherwise = "grant access with `access_entries`, or with the `aws-auth` submodule"
  }

  remove "aws_auth_node_iam_role_arns_non_windows" "aws_auth_node_iam_role_arns_windows" "aws_auth_roles" {
    when      = old == []
    otherwise = "grant access with `access_entries`, or with the `aws-auth` submodule"
  }

  remove "aws_auth_users" {
    when      = old == []
    otherwise = "grant access with `access_entries`, or with the `aws-auth` submodule"
  }

  remove "cluster_iam_role_dns_suffix" { when = old == null }

  remove "create_aws_auth_configmap" "manage_aws_auth_configmap" {
    when      = old == false
    otherwise = "grant access with `access_entries`, or with the `aws-auth` submodule"
  }

  output "aws_auth_configmap_yaml" { report = "version 20 has no such output" }

  old_default "kms_key_enable_default_policy" { value = false }

  note "cluster_addons" {
    message = "an add-on's `resolve_conflicts` is now `resolve_conflicts_on_create` and `resolve_conflicts_on_update`"
  }
}

module "modules/karpenter" {
  rename "create_iam_role" { to = "create_node_iam_role" }
  rename "iam_role_arn" { to = "node_iam_role_arn" }
  rename "iam_role_name" { to = "node_iam_role_name" }
  rename "iam_role_use_name_prefix" { to = "node_iam_role_use_name_prefix" }
  rename "iam_role_path" { to = "node_iam_role_path" }
  rename "iam_role_description" { to = "node_iam_role_description" }
  rename "iam_role_max_session_duration" { to = "node_iam_role_max_session_duration" }
  rename "iam_role_permissions_boundary" { to = "node_iam_role_permissions_boundary" }
  rename "iam_role_attach_cni_policy" { to = "node_iam_role_attach_cni_policy" }
  rename "iam_role_additional_policies" { to = "node_iam_role_additional_policies" }
  rename "iam_role_tags" { to = "node_iam_role_tags" }
  rename "create_irsa" { to = "create_iam_role" }
  rename "irsa_name" { to = "iam_role_name" }
  rename "irsa_use_name_prefix" { to = "iam_role_use_name_prefix" }
  rename "irsa_path" { to = "iam_role_path" }
  rename "irsa_description" { to = "iam_role_description" }
  rename "irsa_max_session_duration" { to = "iam_role_max_session_duration" }
  rename "irsa_permissions_boundary_arn" { to = "iam_role_permissions_boundary_arn" }
  rename "irsa_tags" { to = "iam_role_tags" }
  rename "irsa_policy_name" { to = "iam_policy_name" }
  rename "policies" { to = "iam_role_policies" }
  rename "irsa_ssm_parameter_arns" { to = "ami_id_ssm_parameter_arns" }

  output "irsa_name" { to = "iam_role_name" }
  output "role_name" { to = "node_iam_role_name" }
  output "irsa_arn" { to = "iam_role_arn" }
  output "role_arn" { to = "node_iam_role_arn" }
  output "irsa_unique_id" { to = "iam_role_unique_id" }
  output "role_unique_id" { to = "node_iam_role_unique_id" }

  report "enable_karpenter_instance_profile_creation" { message = "version 20 has no such variable" }

  remove "irsa_subnet_account_id" { when = old == "" }
  remove "irsa_tag_key" { when = old == "karpenter.sh/discovery" }
  remove "irsa_tag_values" { when = old == [] }

  old_default "create_instance_profile" { value = true }
  old_default "enable_irsa" { value = true }
}
