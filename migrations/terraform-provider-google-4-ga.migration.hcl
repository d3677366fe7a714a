# What only google-beta has from this release on.
source  = "hashicorp/google"
version = "4.0.0"

resource "google_compute_{instance,region_instance}_group_manager" {
  remove "update_policy.min_ready_sec" {
    when      = false
    otherwise = "give the resource `provider = google-beta`"
  }
}

resource "google_compute_instance_template" {
  remove "enable_display" {
    when      = false
    otherwise = "give the resource `provider = google-beta`"
  }
}

resource "google_container_cluster" {
  remove "pod_security_policy_config" {
    when      = false
    otherwise = "give the resource `provider = google-beta`"
  }
}

resource "google_runtimeconfig_*" {
  report { message = "only google-beta has this type now: give it `provider = google-beta`" }
}

data "google_runtimeconfig_*" {
  report { message = "only google-beta has this type now: give it `provider = google-beta`" }
}
