source  = "terraform-aws-modules/eks/aws"
version = "18.0.0"

module "." {
  rename "cluster_log_kms_key_id" { to = "cloudwatch_log_group_kms_key_id" }
  rename "cluster_log_retention_in_days" { to = "cloudwatch_log_group_retention_in_days" }
  rename "cluster_create_security_group" { to = "create_cluster_security_group" }
  rename "create_eks" { to = "create" }
  rename "iam_path" { to = "iam_role_path" }
  rename "manage_cluster_iam_resources" { to = "create_iam_role" }
  rename "permissions_boundary" { to = "iam_role_permissions_boundary" }
  rename "subnets" { to = "subnet_ids" }
  rename "cluster_iam_role_name" { to = "iam_role_name" }

  remove "attach_worker_cni_policy" "create_fargate_pod_execution_role" "manage_worker_iam_resources" {
    when = old == true
  }

  remove "worker_create_security_group" { when = old == true }

  remove "aws_auth_additional_labels" {
    when      = old == {}
    otherwise = "manage the aws-auth ConfigMap outside the module"
  }

  remove "cluster_create_endpoint_private_access_sg_rule" { when = old == false }

  remove "worker_create_cluster_primary_security_group_rules" "worker_create_initial_lifecycle_hooks" {
    when = old == false
  }

  remove "cluster_egress_cidrs" "workers_egress_cidrs" { when = old == ["0.0.0.0/0"] }
  remove "cluster_endpoint_private_access_cidrs" "cluster_endpoint_private_access_sg" { when = old == null }
  remove "fargate_pod_execution_role_name" { when = old == null }
  remove "default_platform" { when = old == "linux" }
  remove "eks_oidc_root_ca_thumbprint" { when = old == "9e99a48a9960b14926bb7f3b02e22da2b0ab7280" }
  remove "fargate_subnets" "kubeconfig_aws_authenticator_additional_args" { when = old == [] }
  remove "kubeconfig_aws_authenticator_command_args" "worker_additional_security_group_ids" { when = old == [] }
  remove "workers_additional_policies" { when = old == [] }
  remove "kubeconfig_api_version" { when = old == "client.authentication.k8s.io/v1alpha1" }
  remove "kubeconfig_aws_authenticator_command" { when = old == "aws-iam-authenticator" }
  remove "kubeconfig_aws_authenticator_env_variables" { when = old == {} }
  remove "kubeconfig_file_permission" { when = old == "0600" }

  remove "kubeconfig_name" {
    when      = old == ""
    otherwise = "run `aws eks update-kubeconfig`"
  }

  remove "kubeconfig_output_path" {
    when      = old == "./"
    otherwise = "run `aws eks update-kubeconfig`"
  }

  remove "manage_aws_auth" {
    when      = old == true
    otherwise = "manage the aws-auth ConfigMap outside the module"
  }

  remove "map_accounts" "map_roles" "map_users" {
    when      = old == []
    otherwise = "manage the aws-auth ConfigMap outside the module"
  }

  remove "node_groups" "node_groups_defaults" {
    when      = old == {}
    otherwise = "describe the groups in `eks_managed_node_groups`, whose keys differ"
  }

  report "timeouts" { message = "version 18 has no such variable" }

  remove "wait_for_cluster_timeout" { when = old == 300 }

  remove "worker_ami_name_filter" "worker_ami_name_filter_windows" "worker_security_group_id" "workers_role_name" {
    when = old == ""
  }

  remove "worker_ami_owner_id" "worker_ami_owner_id_windows" { when = old == "amazon" }

  remove "worker_groups" "worker_groups_launch_template" {
    when      = old == []
    otherwise = "describe the groups in the `self_managed_node_groups` map"
  }

  remove "worker_sg_ingress_from_port" { when = old == 1025 }

  remove "workers_group_defaults" {
    when      = old == {}
    otherwise = "describe the groups in the `self_managed_node_groups` map"
  }

  remove "write_kubeconfig" {
    when      = old == true
    otherwise = "run `aws eks update-kubeconfig`"
  }

  output "config_map_aws_auth" "fargate_iam_role_arn" "fargate_iam_role_name" "fargate_profile_arns" {
    report = "version 18 has no such output"
  }

  output "fargate_profile_ids" "security_group_rule_cluster_https_worker_ingress" {
    report = "version 18 has no such output"
  }

  output "worker_iam_instance_profile_arns" "worker_iam_instance_profile_names" "worker_iam_role_arn" {
    report = "version 18 has no such output"
  }

  output "worker_iam_role_name" "worker_security_group_id" "workers_asg_arns" "workers_asg_names" {
    report = "version 18 has no such output"
  }

  output "workers_default_ami_id" "workers_default_ami_id_windows" "workers_launch_template_arns" {
    report = "version 18 has no such output"
  }

  output "workers_launch_template_ids" "workers_launch_template_latest_versions" "workers_user_data" {
    report = "version 18 has no such output"
  }

  output "kubeconfig" "kubeconfig_filename" {
    report = "version 18 has no such output; run `aws eks update-kubeconfig`"
  }

  output "node_groups" {
    report = "version 18 has no such output; describe the groups in `eks_managed_node_groups`, whose keys differ"
  }

  old_default "cluster_enabled_log_types" { value = [] }

  rename "cluster_create_timeout" { to = "cluster_timeouts.create" }
  rename "cluster_update_timeout" { to = "cluster_timeouts.update" }
  rename "cluster_delete_timeout" { to = "cluster_timeouts.delete" }

  old_default "prefix_separator" { value = "" }

  note {
    message = "the cluster's role and security group get new names and addresses, which replaces the cluster; keep the names and move the role's state, as the module's UPGRADE-18.0.md shows"
  }
}

module "modules/fargate" {
  report { message = "version 18 has no such submodule; use `modules/fargate-profile`, once for each profile" }
}

module "modules/node_groups" {
  report {
    message = "version 18 has no such submodule; use `modules/eks-managed-node-group`, once for each group"
  }
}
