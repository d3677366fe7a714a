source  = ["hashicorp/google", "hashicorp/google-beta"]
version = "6.0.0"

provider "google" {
  note {
    when    = !can(self.add_terraform_attribution_label)
    message = "new resources get the label `goog-terraform-provisioned`, unless `add_terraform_attribution_label` is false"
  }

  remove "cloud_build_worker_pool_custom_endpoint" "datastore_custom_endpoint" "gkehub_feature_custom_endpoint" {}
}

resource "google_alloydb_cluster" {
  rename "network" { to = "network_config.network" }
}

resource "google_bigquery_reservation" {
  remove "multi_region_auxiliary" {}
}

resource "google_bigquery_table" {
  remove "allow_resource_tags_on_deletion" {}
}

resource "google_{cloud_run_v2_job,cloud_run_v2_service,folder,active_directory_domain}" {
  note {
    when    = !can(self.deletion_protection)
    message = "it is now protected: to destroy or replace it, first apply `deletion_protection = false`"
  }
}

resource "google_{compute_backend_service,compute_region_backend_service}" {
  default "iap[*].enabled" { value = true }
  default "outlier_detection[*].consecutive_errors" { value = 5 }
  default "outlier_detection[*].consecutive_gateway_failure" { value = 5 }
  default "outlier_detection[*].enforcing_consecutive_errors" { value = 100 }
  default "outlier_detection[*].enforcing_consecutive_gateway_failure" { value = 0 }
  default "outlier_detection[*].enforcing_success_rate" { value = 100 }
  default "outlier_detection[*].max_ejection_percent" { value = 10 }
  default "outlier_detection[*].success_rate_minimum_hosts" { value = 5 }
  default "outlier_detection[*].success_rate_request_volume" { value = 100 }
  default "outlier_detection[*].success_rate_stdev_factor" { value = 1900 }
}

resource "google_compute_region_backend_service" {
  default "connection_draining_timeout_sec" { value = 0 }
  default "backend[*].balancing_mode" { value = "CONNECTION" }
}

resource "google_{compute_instance,compute_instance_from_template}" {
  to_blocks "guest_accelerator" {
    read = new

    content {
      type  = each.value.type
      count = each.value.count
    }
  }
}

resource "google_compute_instance_from_template" {
  to_blocks "attached_disk" "scratch_disk" "service_account" "network_interface.access_config" "network_interface.alias_ip_range" {}
}

resource "google_{container_cluster,container_node_pool}" {
  to_blocks "node_config.guest_accelerator" {}
  to_blocks "node_config.guest_accelerator.gpu_driver_installation_config" "node_config.guest_accelerator.gpu_sharing_config" {}
}

resource "google_compute_subnetwork" {
  to_blocks "secondary_ip_range" {
    read = new

    content {
      range_name    = each.value.range_name
      ip_cidr_range = each.value.ip_cidr_range
    }
  }
}

resource "google_container_cluster" {
  rename "monitoring_config.advanced_datapath_observability_config.relay_mode" {
    to    = "monitoring_config.advanced_datapath_observability_config.enable_relay"
    value = old != "DISABLED"
  }

  default "monitoring_config[*].advanced_datapath_observability_config[*].enable_relay" { value = false }
}

resource "google_integrations_client" {
  rename "create_sample_workflows" { to = "create_sample_integrations" }
  remove "provision_gmek" {}
}

resource "google_project" {
  rename "skip_delete" {
    to    = "deletion_policy"
    value = old ? "ABANDON" : null
    read  = new == "ABANDON"
  }

  note {
    when    = !can(self.deletion_policy)
    message = "a project is now protected: to destroy it, first apply `deletion_policy = \"DELETE\"`"
  }
}

resource "google_redis_cluster" {
  note {
    when    = !can(self.deletion_protection_enabled)
    message = "a cluster is now protected: to destroy it, first apply `deletion_protection_enabled = false`"
  }
}

resource "google_sql_database_instance" {
  unset "settings.ip_configuration.require_ssl" { when = can(self.settings.ip_configuration.ssl_mode) }

  rename "settings.ip_configuration.require_ssl" {
    to    = "settings.ip_configuration.ssl_mode"
    value = old ? "TRUSTED_CLIENT_CERTIFICATE_REQUIRED" : null
    read  = new == "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"
  }
}

resource "google_storage_bucket" {
  default "lifecycle_rule[*].condition[*].send_age_if_zero" {
    when  = seen(self.lifecycle_rule.condition.age == 0)
    value = true
  }

  remove "lifecycle_rule.condition.no_age" {}
}

resource "google_vpc_access_connector" {
  # The number of instances always won, and the two can no longer be set together.
  set "min_throughput" {
    when  = can(self.min_instances)
    value = self.min_instances == null ? old : null
  }

  set "max_throughput" {
    when  = can(self.max_instances)
    value = self.max_instances == null ? old : null
  }
}

resource "google_datastore_index" {
  report {
    message = "the new version has no such type; use `google_firestore_index`: drop the old address from the state, and import the object"
  }
}

resource "google_identity_platform_project_default_config" {
  report {
    message = "the new version has no such type; use `google_identity_platform_config`: drop the old address from the state, and import the object"
  }
}

data "google_container_cluster" {
  attribute "monitoring_config.advanced_datapath_observability_config.relay_mode" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "google_project" {
  attribute "skip_delete" {
    to   = "deletion_policy"
    read = new == "ABANDON"
  }
}

data "google_sql_database_instance" {
  attribute "settings.ip_configuration.require_ssl" {
    to   = "settings.ip_configuration.ssl_mode"
    read = new == "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"
  }
}

data "google_sql_database_instances" {
  attribute "instances.settings.ip_configuration.require_ssl" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "google_storage_bucket" {
  attribute "lifecycle_rule.condition.no_age" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}
