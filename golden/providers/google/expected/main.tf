terraform {
  required_providers {
    google      = "~> 7.0"
    google-beta = "~> 7.0"
  }
}

variable "ranges" {
  default = []
}

resource "google_storage_bucket" "main" {
  name                        = "main"
  uniform_bucket_level_access = true
  location                    = "US"
}

resource "google_compute_subnetwork" "main" {
  name    = "main"
  network = "main"

  dynamic "secondary_ip_range" {
    for_each = var.ranges

    content {
      range_name    = secondary_ip_range.value.range_name
      ip_cidr_range = secondary_ip_range.value.ip_cidr_range
    }
  }
}

resource "google_secret_manager_secret" "main" {
  provider  = google-beta
  secret_id = "main"

  replication {
    auto {}
  }
}

resource "google_runtimeconfig_config" "beta" {
  provider = google-beta
  name     = "beta"
}

resource "google_runtimeconfig_config" "plain" {
  name = "plain"
}

resource "google_project_service" "dns" {
  service            = "dns.googleapis.com"
  disable_on_destroy = true
}
