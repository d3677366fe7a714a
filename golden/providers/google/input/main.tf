terraform {
  required_providers {
    google      = "~> 3.90"
    google-beta = "~> 3.90"
  }
}

variable "ranges" {
  default = []
}

resource "google_storage_bucket" "main" {
  name               = "main"
  bucket_policy_only = true
}

resource "google_compute_subnetwork" "main" {
  name               = "main"
  network            = "main"
  secondary_ip_range = var.ranges
}

resource "google_secret_manager_secret" "main" {
  provider  = google-beta
  secret_id = "main"

  replication {
    automatic = true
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
  service = "dns.googleapis.com"
}
