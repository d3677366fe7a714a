source  = ["hashicorp/google", "hashicorp/google-beta"]
version = "4.0.0"

resource "google_compute_firewall" {
  default "source_ranges" {
    when  = !can(self.source_tags) && !can(self.source_service_accounts) && self.direction != "EGRESS"
    value = ["0.0.0.0/0"]
  }
}

resource "google_compute_snapshot" {
  attribute "source_disk_link" { report = "build it from `project`, `zone` and `source_disk`" }
}

resource "google_container_cluster" {
  default "enable_shielded_nodes" {
    when  = !can(self.enable_autopilot)
    value = false
  }

  attribute "instance_group_urls" { report = "read it from each `node_pool`" }

  remove "master_auth.username" "master_auth.password" {
    when      = old == ""
    otherwise = "GKE has no basic authentication: turn it off first"
  }

  default "master_auth[*].client_certificate_config.issue_client_certificate" { value = false }
  rename "workload_identity_config.identity_namespace" { to = "workload_identity_config.workload_pool" }

  rename "node_pool.node_config.workload_metadata_config.node_metadata" {
    to    = "node_pool.node_config.workload_metadata_config.mode"
    value = old == "GKE_METADATA_SERVER" ? "GKE_METADATA" : (old == "EXPOSE" ? "GCE_METADATA" : old)
  }
}

resource "google_{container_cluster,container_node_pool}" {
  rename "node_config.workload_metadata_config.node_metadata" {
    to    = "node_config.workload_metadata_config.mode"
    value = old == "GKE_METADATA_SERVER" ? "GKE_METADATA" : (old == "EXPOSE" ? "GCE_METADATA" : old)
  }
}

resource "google_data_loss_prevention_deidentify_template" {
  rename "deidentify_config.info_type_transformations.transformations.primitive_transformation.character_mask_config.characters_to_ignore.character_to_skip" {
    to = "deidentify_config.info_type_transformations.transformations.primitive_transformation.character_mask_config.characters_to_ignore.characters_to_skip"
  }
}

resource "google_{kms_crypto_key,kms_key_ring}" {
  attribute "self_link" { to = "id" }
}

resource "google_privateca_certificate_authority" {
  attribute "access_urls.crl_access_url" {
    to   = "access_urls.crl_access_urls"
    read = new[0]
  }
}

resource "google_project_iam_{audit_config,binding,member}" {
  require "project" { message = "name the project, which no longer comes from the provider" }
}

resource "google_project_service" {
  set "service" {
    when  = seen(old == "bigquery-json.googleapis.com")
    value = "bigquery.googleapis.com"
  }
}

resource "google_pubsub_subscription" {
  attribute "path" { to = "id" }
}

resource "google_spanner_instance" {
  default "num_nodes" {
    when  = !can(self.processing_units) && !can(self.autoscaling_config)
    value = 1
  }
}

resource "google_sql_database_instance" {
  remove "settings.authorized_gae_applications" "settings.crash_safe_replication" "settings.replication_type" {}
  default "database_version" { value = "MYSQL_5_6" }
}

resource "google_storage_bucket" {
  rename "bucket_policy_only" { to = "uniform_bucket_level_access" }
  default "location" { value = "US" }
}

provider "google" {
  remove "compute_beta_custom_endpoint" "container_beta_custom_endpoint" "dataproc_beta_custom_endpoint" "resource_manager_v2_custom_endpoint" {}
  remove "runtime_config_custom_endpoint" "runtimeconfig_custom_endpoint" {}
}

data "google_compute_instance_template" {
  attribute "enable_display" { report = "the new version no longer has this attribute: stop reading it" }
}

data "google_container_cluster" {
  attribute "workload_identity_config.identity_namespace" { to = "workload_identity_config.workload_pool" }

  attribute "instance_group_urls" "master_auth.password" "master_auth.username" "node_config.workload_metadata_config.node_metadata" "node_pool.node_config.workload_metadata_config.node_metadata" "pod_security_policy_config" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "google_kms_crypto_key" {
  attribute "self_link" { to = "id" }
}

data "google_kms_key_ring" {
  attribute "self_link" { to = "id" }
}

data "google_sql_database_instance" {
  attribute "settings.authorized_gae_applications" "settings.crash_safe_replication" "settings.replication_type" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "google_storage_bucket" {
  attribute "bucket_policy_only" { to = "uniform_bucket_level_access" }
}
