source  = ["hashicorp/google", "hashicorp/google-beta"]
version = "3.0.0"

resource "google_bigtable_instance" {
  remove "cluster_id" "num_nodes" "storage_type" "zone" {
    when      = false
    otherwise = "move it into a `cluster` block"
  }
}

resource "google_cloudfunctions_function" {
  remove "trigger_bucket" "trigger_topic" {
    when      = false
    otherwise = "use `event_trigger`"
  }

  require "runtime" { message = "set it to the runtime that the function has now" }
}

resource "google_cloudiot_registry" {
  remove "event_notification_config" {
    when      = false
    otherwise = "use `event_notification_configs`"
  }
}

resource "google_compute_backend_bucket" {
  default "cdn_policy[*].signed_url_cache_max_age_sec" { value = 3600 }
}

resource "google_composer_environment" {
  default "config[*].node_config[*].ip_allocation_policy[*].use_ip_aliases" { value = true }
}

resource "google_compute_disk" {
  rename "disk_encryption_key_raw" { to = "disk_encryption_key.raw_key" }
  attribute "disk_encryption_key_sha256" { to = "disk_encryption_key.sha256" }
}

resource "google_compute_forwarding_rule" {
  remove "ip_version" {}
}

resource "google_compute_instance" {
  remove "disk" {
    when      = false
    otherwise = "use `boot_disk`, `attached_disk` and `scratch_disk`"
  }

  default "scratch_disk[*].interface" { value = "SCSI" }
}

resource "google_{compute_instance,compute_instance_from_template,compute_instance_template}" {
  rename "network_interface.address" { to = "network_interface.network_ip" }
  attribute "network_interface.access_config.assigned_nat_ip" { to = "network_interface.access_config.nat_ip" }
}

resource "google_{compute_instance_group_manager,compute_region_instance_group_manager}" {
  rename "instance_template" { to = "version.instance_template" }

  remove "update_strategy" {
    when      = old == "NONE"
    otherwise = "use an `update_policy` block"
  }

  rename "rolling_update_policy" { to = "update_policy" }
}

resource "google_compute_instance_template" {
  rename "automatic_restart" { to = "scheduling.automatic_restart" }
  rename "on_host_maintenance" { to = "scheduling.on_host_maintenance" }
}

resource "google_compute_network" {
  remove "ipv4_range" {
    when      = false
    otherwise = "legacy networks are retired: move to one with subnetworks"
  }
}

resource "google_compute_network_peering" {
  remove "auto_create_routes" {}
}

resource "google_compute_snapshot" {
  rename "snapshot_encryption_key_raw" { to = "snapshot_encryption_key.raw_key" }
  rename "source_disk_encryption_key_raw" { to = "source_disk_encryption_key.raw_key" }
  attribute "snapshot_encryption_key_sha256" { to = "snapshot_encryption_key.sha256" }

  attribute "source_disk_encryption_key_sha256" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

resource "google_compute_subnetwork" {
  unset "enable_flow_logs" { when = can(self.log_config) }

  to_blocks "enable_flow_logs" {
    to       = "log_config"
    for_each = old ? [1] : []

    content {
      aggregation_interval = "INTERVAL_5_SEC"
      flow_sampling        = 0.5
      metadata             = "INCLUDE_ALL_METADATA"
    }
  }
}

resource "google_{container_cluster,container_node_pool}" {
  rename "zone" { to = "location" }
  rename "region" { to = "location" }
}

data "google_{container_cluster,container_engine_versions}" {
  rename "zone" { to = "location" }
  rename "region" { to = "location" }
}

resource "google_container_cluster" {
  rename "additional_zones" { to = "node_locations" }
  remove "addons_config.kubernetes_dashboard" {}

  remove "ip_allocation_policy.use_ip_aliases" {
    when      = old == true
    otherwise = "remove the whole `ip_allocation_policy` block"
  }

  remove "ip_allocation_policy.create_subnetwork" {
    when      = old == false
    otherwise = "manage the subnetwork as a `google_compute_subnetwork`"
  }

  remove "ip_allocation_policy.node_ipv4_cidr_block" "ip_allocation_policy.subnetwork_name" {
    when      = false
    otherwise = "manage the subnetwork as a `google_compute_subnetwork`"
  }

  default "logging_service" {
    when  = !can(self.logging_config)
    value = "logging.googleapis.com"
  }

  default "monitoring_service" {
    when  = !can(self.monitoring_config)
    value = "monitoring.googleapis.com"
  }

  default "network_policy[*].enabled" { value = false }
  default "private_cluster_config[*].enable_private_endpoint" { value = false }
  default "addons_config[*].http_load_balancing[*].disabled" { value = false }
  default "addons_config[*].horizontal_pod_autoscaling[*].disabled" { value = false }
  default "addons_config[*].network_policy_config[*].disabled" { value = false }
}

resource "google_dataproc_cluster" {
  remove "cluster_config.delete_autogen_bucket" {}
}

resource "google_endpoints_service" {
  rename "protoc_output" {
    to    = "protoc_output_base64"
    value = base64encode(old)
  }
}

resource "google_monitoring_alert_policy" {
  remove "labels" {
    when      = false
    otherwise = "use `user_labels`, a map"
  }
}

resource "google_monitoring_uptime_check_config" {
  remove "is_internal" "internal_checkers" {}
}

resource "google_project" {
  remove "policy_data" {
    when      = false
    otherwise = "use `google_project_iam_policy`"
  }

  attribute "app_engine" "policy_etag" { report = "the new version no longer has this attribute: stop reading it" }
}

resource "google_project_iam_policy" {
  remove "authoritative" "disable_project" {
    when      = false
    otherwise = "remove it: the policy is always the project's whole policy"
  }

  attribute "restore_policy" { report = "the new version no longer has this attribute: stop reading it" }
}

resource "google_project_services" {
  report {
    message = "the new version has no such type; use a `google_project_service` for each service; drop this one from the state first, or it turns them off"
  }
}

resource "google_service_account" {
  remove "policy_data" {
    when      = false
    otherwise = "use `google_service_account_iam_policy`"
  }
}

resource "google_service_account_key" {
  remove "pgp_key" {
    when      = false
    otherwise = "remove it, and keep the state somewhere that is encrypted"
  }

  attribute "private_key_encrypted" "private_key_fingerprint" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

resource "google_storage_bucket" {
  rename "lifecycle_rule.condition.is_live" {
    to    = "lifecycle_rule.condition.with_state"
    value = old ? "LIVE" : "ARCHIVED"
  }

  default "versioning[*].enabled" { value = false }
}

resource "google_{storage_bucket,storage_bucket_object}" {
  remove "predefined_acl" {
    when      = false
    otherwise = "use `google_storage_bucket_acl` or `google_storage_object_acl`"
  }
}

data "google_service_account_key" {
  remove "service_account_id" {
    when      = false
    otherwise = "look the key up by `name`"
  }
}

provider "google" {
  remove "dns_beta_custom_endpoint" "resource_manager_v2beta1_custom_endpoint" {}
}

data "google_cloudfunctions_function" {
  attribute "trigger_bucket" "trigger_topic" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "google_compute_instance" {
  attribute "network_interface.access_config.assigned_nat_ip" { to = "network_interface.access_config.nat_ip" }
  attribute "network_interface.address" { to = "network_interface.network_ip" }
  attribute "disk" { report = "the new version no longer has this attribute: stop reading it" }
}

data "google_container_cluster" {
  attribute "additional_zones" { to = "node_locations" }

  attribute "addons_config.kubernetes_dashboard" "ip_allocation_policy.create_subnetwork" "ip_allocation_policy.node_ipv4_cidr_block" "ip_allocation_policy.subnetwork_name" "ip_allocation_policy.use_ip_aliases" "node_config.sandbox_config" "node_pool.node_config.sandbox_config" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "google_dns_managed_zone" {
  attribute "name_servers" { read = toset(new) }
}

data "google_project" {
  attribute "app_engine" "policy_data" "policy_etag" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "google_storage_bucket_object" {
  attribute "predefined_acl" { report = "the new version no longer has this attribute: stop reading it" }
}

data "google_project_services" {
  report {
    message = "the new version has no such type, nor the resource of this name: read the object through the type that took its place"
  }
}
