# What only google-beta has from this release on.
source  = "hashicorp/google"
version = "7.0.0"

resource "google_vertex_ai_endpoint" {
  remove "private_service_connect_config.enable_secure_private_service_connect" {
    when      = false
    otherwise = "give the resource `provider = google-beta`"
  }
}
