source  = "terraform-aws-modules/eks/aws"
version = "21.0.0"

module "." {
  rename "attach_cluster_encryption_policy" { to = "attach_encryption_policy" }
  rename "cluster_additional_security_group_ids" { to = "additional_security_group_ids" }
  rename "cluster_addons" { to = "addons" }
  rename "cluster_addons_timeouts" { to = "addons_timeouts" }
  rename "cluster_compute_config" { to = "compute_config" }
  rename "cluster_enabled_log_types" { to = "enabled_log_types" }
  rename "cluster_encryption_config" { to = "encryption_config" }
  rename "cluster_encryption_policy_description" { to = "encryption_policy_description" }
  rename "cluster_encryption_policy_name" { to = "encryption_policy_name" }
  rename "cluster_encryption_policy_path" { to = "encryption_policy_path" }
  rename "cluster_encryption_policy_tags" { to = "encryption_policy_tags" }
  rename "cluster_encryption_policy_use_name_prefix" { to = "encryption_policy_use_name_prefix" }
  rename "cluster_endpoint_private_access" { to = "endpoint_private_access" }
  rename "cluster_endpoint_public_access" { to = "endpoint_public_access" }
  rename "cluster_endpoint_public_access_cidrs" { to = "endpoint_public_access_cidrs" }
  rename "cluster_force_update_version" { to = "force_update_version" }
  rename "cluster_identity_providers" { to = "identity_providers" }
  rename "cluster_ip_family" { to = "ip_family" }
  rename "cluster_name" { to = "name" }
  rename "cluster_remote_network_config" { to = "remote_network_config" }
  rename "cluster_security_group_additional_rules" { to = "security_group_additional_rules" }
  rename "cluster_security_group_description" { to = "security_group_description" }
  rename "cluster_security_group_tags" { to = "security_group_tags" }
  rename "cluster_security_group_use_name_prefix" { to = "security_group_use_name_prefix" }
  rename "cluster_service_ipv4_cidr" { to = "service_ipv4_cidr" }
  rename "cluster_service_ipv6_cidr" { to = "service_ipv6_cidr" }
  rename "cluster_timeouts" { to = "timeouts" }
  rename "cluster_upgrade_policy" { to = "upgrade_policy" }
  rename "cluster_version" { to = "kubernetes_version" }
  rename "cluster_zonal_shift_config" { to = "zonal_shift_config" }
  rename "create_cluster_primary_security_group_tags" { to = "create_primary_security_group_tags" }
  rename "cluster_security_group_id" { to = "security_group_id" }
  rename "cluster_security_group_name" { to = "security_group_name" }
  rename "create_cluster_security_group" { to = "create_security_group" }

  remove "bootstrap_self_managed_addons" {
    when      = old == null
    otherwise = "list the add-ons in `addons`"
  }

  remove "eks_managed_node_group_defaults" "fargate_profile_defaults" "self_managed_node_group_defaults" {
    when      = old == {}
    otherwise = "put these values into each group or profile, for example with `merge`"
  }

  remove "enable_efa_support" {
    when      = old == false
    otherwise = "set it in each node group"
  }

  report "enable_node_custom_tags_permissions" "node_iam_role_policy_statements" {
    message = "version 21 has no such variable"
  }

  remove "enable_security_groups_for_pods" {
    when      = old == true
    otherwise = "attach AmazonEKSVPCResourceController through `iam_role_additional_policies`"
  }

  note "access_entries" "addons" "addons_timeouts" "compute_config" "encryption_config" "identity_providers" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "remote_network_config" "security_group_additional_rules" "timeouts" "upgrade_policy" "zonal_shift_config" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "eks_managed_node_groups" "fargate_profiles" "node_security_group_additional_rules" "outpost_config" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "self_managed_node_groups" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  old_default "encryption_config" { value = { resources = ["secrets"] } }

  # An empty value used to turn encryption off, and now turns it on.
  set "encryption_config" {
    when  = old == {} || old == []
    value = null
  }
}

module "modules/_user_data" {
  remove "cluster_service_ipv4_cidr" { when = old == null }
  remove "platform" { when = old == "linux" }

  output "platform" { report = "version 21 has no such output" }

  old_default "ami_type" { value = null }
}

module "modules/aws-auth" {
  report { message = "version 21 has no such submodule; use `access_entries`, or keep this call at version 20" }
}

module "modules/eks-managed-node-group" {
  rename "cluster_version" { to = "kubernetes_version" }

  remove "cluster_service_ipv4_cidr" {
    when      = old == null
    otherwise = "use `cluster_service_cidr`"
  }

  remove "create_schedule" { when = old == true }
  remove "elastic_gpu_specifications" "elastic_inference_accelerator" "schedules" { when = old == {} }

  remove "placement_group_az" {
    when      = old == null
    otherwise = "choose the zone through `subnet_ids`"
  }

  remove "placement_group_strategy" { when = old == "cluster" }

  remove "platform" {
    when      = old == "linux"
    otherwise = "use `ami_type`"
  }

  output "autoscaling_group_schedule_arns" "platform" { report = "version 21 has no such output" }

  note "block_device_mappings" "capacity_reservation_specification" "cpu_options" "credit_specification" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "enclave_options" "iam_role_policy_statements" "instance_market_options" "license_specifications" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "maintenance_options" "metadata_options" "network_interfaces" "placement" "private_dns_name_options" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "remote_access" "taints" "timeouts" "update_config" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  old_default "ami_type" { value = null }
  old_default "enable_efa_only" { value = false }
  old_default "enable_monitoring" { value = true }
  old_default "iam_role_description" { value = null }

  old_default "metadata_options" {
    value = { http_endpoint = "enabled", http_tokens = "required", http_put_response_hop_limit = 2 }
  }

  old_default "min_size" { value = 0 }
  old_default "use_latest_ami_release_version" { value = false }
}

module "modules/fargate-profile" {
  note "iam_role_policy_statements" "selectors" "timeouts" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  old_default "iam_role_description" { value = null }
}

module "modules/hybrid-node-role" {
  note "intermediate_policy_statements" "ira_trust_anchor_notification_settings" "policy_statements" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }
}

module "modules/karpenter" {
  remove "enable_irsa" {
    when      = old == false
    otherwise = "the controller now uses EKS Pod Identity only"
  }

  remove "irsa_assume_role_condition_test" {
    when      = old == "StringEquals"
    otherwise = "the controller now uses EKS Pod Identity only"
  }

  remove "irsa_namespace_service_accounts" {
    when      = old == ["karpenter:karpenter"]
    otherwise = "the controller now uses EKS Pod Identity only"
  }

  remove "irsa_oidc_provider_arn" {
    when      = old == ""
    otherwise = "the controller now uses EKS Pod Identity only"
  }

  note "iam_policy_statements" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  old_default "create_pod_identity_association" { value = false }

  remove "enable_v1_permissions" "enable_pod_identity" { when = old == true }
}

module "modules/self-managed-node-group" {
  rename "cluster_version" { to = "kubernetes_version" }
  rename "delete_timeout" { to = "timeouts.delete" }

  remove "create_schedule" { when = old == true }

  remove "default_cooldown" "force_delete_warm_pool" "min_elb_capacity" "service_linked_role_arn" {
    when = old == null
  }

  remove "wait_for_capacity_timeout" "wait_for_elb_capacity" { when = old == null }

  remove "elastic_gpu_specifications" "elastic_inference_accelerator" "hibernation_options" "schedules" "warm_pool" {
    when = old == {}
  }

  remove "placement_group_az" {
    when      = old == null
    otherwise = "choose the zone through `subnet_ids`"
  }

  remove "platform" {
    when      = old == null
    otherwise = "use `ami_type`"
  }

  remove "target_group_arns" { when = old == [] }

  output "autoscaling_group_schedule_arns" "platform" { report = "version 21 has no such output" }

  note "block_device_mappings" "capacity_reservation_specification" "cpu_options" "credit_specification" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "enclave_options" "iam_role_policy_statements" "initial_lifecycle_hooks" "instance_maintenance_policy" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "instance_market_options" "instance_refresh" "instance_requirements" "license_specifications" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "maintenance_options" "metadata_options" "mixed_instances_policy" "network_interfaces" "placement" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "private_dns_name_options" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  old_default "ami_type" { value = "AL2_x86_64" }
  old_default "cluster_ip_family" { value = "ipv4" }
  old_default "enable_efa_only" { value = false }
  old_default "enable_monitoring" { value = true }
  old_default "iam_role_description" { value = null }
  old_default "instance_type" { value = "" }

  old_default "metadata_options" {
    value = { http_endpoint = "enabled", http_tokens = "required", http_put_response_hop_limit = 2 }
  }

  old_default "min_size" { value = 0 }
}
