source  = ["hashicorp/google", "hashicorp/google-beta"]
version = "7.0.0"

resource "google_alloydb_cluster" {
  note {
    when    = !can(self.deletion_protection)
    message = "a cluster is now protected: to destroy it, first apply `deletion_protection = false`"
  }
}

resource "google_apigee_keystores_aliases_key_cert_file" {
  remove "certs_info.cert_info" {}
  unset "certs_info" {}
}

resource "google_artifact_registry_repository" {
  default "remote_repository_config[*].docker_repository[*].public_repository" {
    when  = !can(self.remote_repository_config.docker_repository.custom_repository)
    value = "DOCKER_HUB"
  }

  default "remote_repository_config[*].maven_repository[*].public_repository" {
    when  = !can(self.remote_repository_config.maven_repository.custom_repository)
    value = "MAVEN_CENTRAL"
  }

  default "remote_repository_config[*].npm_repository[*].public_repository" {
    when  = !can(self.remote_repository_config.npm_repository.custom_repository)
    value = "NPMJS"
  }

  default "remote_repository_config[*].python_repository[*].public_repository" {
    when  = !can(self.remote_repository_config.python_repository.custom_repository)
    value = "PYPI"
  }
}

resource "google_beyondcorp_application*" {
  report {
    message = "the new version has no such type; use `google_beyondcorp_security_gateway_application` and its IAM resources"
  }
}

resource "google_bigquery_table" {
  default "view[*].use_legacy_sql" { value = true }
}

resource "google_bigtable_table_iam_{binding,member,policy}" {
  rename "instance" { to = "instance_name" }
}

data "google_bigtable_table_iam_policy" {
  rename "instance" { to = "instance_name" }
}

resource "google_cloudfunctions2_function" {
  unset "service_config.service" {}
  require "event_trigger.event_type" { message = "set it to the type that the trigger has now" }
}

resource "google_compute_subnetwork" {
  remove "enable_flow_logs" {}
}

resource "google_gke_hub_feature_membership" {
  # It was deprecated, and Config Management ignores it.
  remove "configmanagement.binauthz" {}
}

resource "google_{memorystore_instance,redis_cluster}" {
  remove "allow_fewer_zones_deployment" {}
}

resource "google_project_service" {
  default "disable_on_destroy" { value = true }
}

resource "google_{secure_source_manager_instance,secure_source_manager_repository}" {
  default "deletion_policy" { value = "DELETE" }
}

resource "google_storage_notification" {
  report "topic" {
    when    = seen(!startswith(old, "projects/"))
    message = "write it as `projects/PROJECT/topics/NAME`"
  }

  rename "topic" {
    when  = refers_to(old, "google_pubsub_topic.name")
    to    = "topic"
    value = beside(old, "id")
  }
}

resource "google_tpu_node" {
  report {
    message = "the new version has no such type; use `google_tpu_v2_vm`: drop the old address from the state, and import the object"
  }
}

data "google_service_account_key" {
  remove "project" {}
}

provider "google" {
  remove "tpu_custom_endpoint" {}
}

resource "google_backup_dr_backup_plan_association" {
  attribute "last_successful_backup_consistency_time" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "google_backup_dr_backup_plan_association" {
  attribute "last_successful_backup_consistency_time" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "google_memorystore_instance" {
  attribute "allow_fewer_zones_deployment" { report = "the new version no longer has this attribute: stop reading it" }
}

data "google_redis_cluster" {
  attribute "allow_fewer_zones_deployment" { report = "the new version no longer has this attribute: stop reading it" }
}

resource "google_notebooks_location" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

data "google_beyondcorp_application_iam_policy" {
  report {
    message = "the new version has no such type, nor the resource of this name: read the object through the type that took its place"
  }
}

data "google_tpu_tensorflow_versions" {
  report { message = "the new version has no such type, and none that takes its place: stop reading it" }
}
