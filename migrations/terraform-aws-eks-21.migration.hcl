source  = "terraform-aws-modules/eks/aws"
version = "21.0.0"

rename "variable" {
  from = "attach_cluster_encryption_policy"
  to   = "attach_encryption_policy"
}

rename "variable" {
  from = "cluster_additional_security_group_ids"
  to   = "additional_security_group_ids"
}

rename "variable" {
  from = "cluster_addons"
  to   = "addons"
}

rename "variable" {
  from = "cluster_addons_timeouts"
  to   = "addons_timeouts"
}

rename "variable" {
  from = "cluster_compute_config"
  to   = "compute_config"
}

rename "variable" {
  from = "cluster_enabled_log_types"
  to   = "enabled_log_types"
}

rename "variable" {
  from = "cluster_encryption_config"
  to   = "encryption_config"
}

rename "variable" {
  from = "cluster_encryption_policy_description"
  to   = "encryption_policy_description"
}

rename "variable" {
  from = "cluster_encryption_policy_name"
  to   = "encryption_policy_name"
}

rename "variable" {
  from = "cluster_encryption_policy_path"
  to   = "encryption_policy_path"
}

rename "variable" {
  from = "cluster_encryption_policy_tags"
  to   = "encryption_policy_tags"
}

rename "variable" {
  from = "cluster_encryption_policy_use_name_prefix"
  to   = "encryption_policy_use_name_prefix"
}

rename "variable" {
  from = "cluster_endpoint_private_access"
  to   = "endpoint_private_access"
}

rename "variable" {
  from = "cluster_endpoint_public_access"
  to   = "endpoint_public_access"
}

rename "variable" {
  from = "cluster_endpoint_public_access_cidrs"
  to   = "endpoint_public_access_cidrs"
}

rename "variable" {
  from = "cluster_force_update_version"
  to   = "force_update_version"
}

rename "variable" {
  from = "cluster_identity_providers"
  to   = "identity_providers"
}

rename "variable" {
  from = "cluster_ip_family"
  to   = "ip_family"
}

rename "variable" {
  from = "cluster_name"
  to   = "name"
}

rename "variable" {
  from = "cluster_remote_network_config"
  to   = "remote_network_config"
}

rename "variable" {
  from = "cluster_security_group_additional_rules"
  to   = "security_group_additional_rules"
}

rename "variable" {
  from = "cluster_security_group_description"
  to   = "security_group_description"
}

rename "variable" {
  from = "cluster_security_group_id"
  to   = "security_group_id"
}

rename "variable" {
  from = "cluster_security_group_name"
  to   = "security_group_name"
}

rename "variable" {
  from = "cluster_security_group_tags"
  to   = "security_group_tags"
}

rename "variable" {
  from = "cluster_security_group_use_name_prefix"
  to   = "security_group_use_name_prefix"
}

rename "variable" {
  from = "cluster_service_ipv4_cidr"
  to   = "service_ipv4_cidr"
}

rename "variable" {
  from = "cluster_service_ipv6_cidr"
  to   = "service_ipv6_cidr"
}

rename "variable" {
  from = "cluster_timeouts"
  to   = "timeouts"
}

rename "variable" {
  from = "cluster_upgrade_policy"
  to   = "upgrade_policy"
}

rename "variable" {
  from = "cluster_version"
  to   = "kubernetes_version"
}

rename "variable" {
  from = "cluster_zonal_shift_config"
  to   = "zonal_shift_config"
}

rename "variable" {
  from = "create_cluster_primary_security_group_tags"
  to   = "create_primary_security_group_tags"
}

rename "variable" {
  from = "create_cluster_security_group"
  to   = "create_security_group"
}
