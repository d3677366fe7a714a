# What only google-beta has from this release on.
source  = "hashicorp/google"
version = "3.0.0"

resource "google_{container_cluster,container_node_pool}" {
  remove "node_config.sandbox_config" {
    when      = false
    otherwise = "give the resource `provider = google-beta`"
  }
}

resource "google_container_cluster" {
  remove "node_pool.node_config.sandbox_config" {
    when      = false
    otherwise = "give the resource `provider = google-beta`"
  }
}
