source  = ["hashicorp/google", "hashicorp/google-beta"]
version = "5.0.0"

provider "google" {
  note {
    message = "labels are now kept in three attributes, so the first plan adds `terraform_labels` to each resource that has `labels`"
  }

  set "credentials" "access_token" "project" "billing_project" "region" "zone" "impersonate_service_account" {
    when  = seen(old == "")
    value = null
  }

  remove "cloud_iot_custom_endpoint" "game_services_custom_endpoint" {}
}

resource "google_bigquery_routine" {
  require "routine_type" { message = "set it to the type that the routine has now, or it is replaced" }
}

resource "google_cloud_run_v2_job" {
  remove "template.template.containers.liveness_probe" "template.template.containers.startup_probe" {}
}

resource "google_{cloud_run_v2_job,cloud_run_v2_service,cloudfunctions2_function}" {
  require "location" { message = "name the region, which no longer comes from the provider" }
}

resource "google_cloudiot_*" {
  report { message = "IoT Core is retired: drop it from the state with the old provider, then delete the block" }
}

resource "google_game_services_*" {
  report { message = "Game Servers is retired: drop it from the state with the old provider, then delete the block" }
}

resource "google_compute_node_group" {
  rename "size" {
    when = !can(self.initial_size)
    to   = "initial_size"
  }
}

resource "google_compute_router_nat" {
  note {
    when    = !can(self.enable_endpoint_independent_mapping)
    message = "a new NAT no longer has `enable_endpoint_independent_mapping` on by default"
  }
}

resource "google_compute_service_attachment" {
  default "reconcile_connections" { value = true }
}

resource "google_container_cluster" {
  unset "enable_binary_authorization" { when = can(self.binary_authorization) }

  to_blocks "enable_binary_authorization" {
    to       = "binary_authorization"
    for_each = old ? [1] : []
    content { evaluation_mode = "PROJECT_SINGLETON_POLICY_ENFORCE" }
  }

  default "network_policy[*].provider" { value = "PROVIDER_UNSPECIFIED" }

  note {
    when    = !can(self.deletion_protection)
    message = "a cluster is now protected: to destroy or replace it, first apply `deletion_protection = false`"
  }
}

resource "google_{container_cluster,container_node_pool}" {
  to_blocks "node_config.taint" {
    read = new

    content {
      key    = each.value.key
      value  = each.value.value
      effect = each.value.effect
    }
  }
}

resource "google_container_node_pool" {
  default "management[*].auto_repair" { value = false }
  default "management[*].auto_upgrade" { value = false }
}

resource "google_dataplex_datascan" {
  attribute "data_profile_result" "data_quality_result" {
    report = "read the results from the scan's jobs, outside Terraform"
  }
}

resource "google_logging_project_sink" {
  default "unique_writer_identity" { value = false }
}

resource "google_privateca_certificate" {
  attribute "pem_certificates" { to = "pem_certificate_chain" }
  attribute "certificate_description.config_values" { to = "certificate_description.x509_description" }
}

resource "google_secret_manager_secret" {
  to_blocks "replication.automatic" {
    to       = "replication.auto"
    for_each = old ? [1] : []
    read     = length(new) > 0
    content {}
  }
}

resource "google_service_networking_connection" {
  note {
    when    = !can(self.deletion_policy)
    message = "destroying it now deletes the connection; `deletion_policy = \"ABANDON\"` only forgets it, as before"
  }
}

data "google_container_cluster" {
  attribute "enable_binary_authorization" { report = "the new version no longer has this attribute: stop reading it" }
}

data "google_secret_manager_secret" {
  attribute "replication.automatic" { report = "the new version no longer has this attribute: stop reading it" }
}

resource "google_{access_context_manager_service_perimeter_egress_policy,access_context_manager_service_perimeter_ingress_policy,firebaserules_release}" {
  remove "timeouts.update" {}
}

data "google_{cloudiot_registry_iam_policy,game_services_game_server_deployment_rollout}" {
  report {
    message = "the new version has no such type, nor the resource of this name: read the object through the type that took its place"
  }
}
