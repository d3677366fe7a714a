source  = ["hashicorp/google", "hashicorp/google-beta"]
version = "6.49.0"

resource "google_compute_network" {
  deprecated = true

  attribute "numeric_id" { to = "network_id" }
}
