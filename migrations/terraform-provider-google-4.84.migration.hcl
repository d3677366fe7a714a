source  = ["hashicorp/google", "hashicorp/google-beta"]
version = "4.84.0"

resource "google_filestore_instance" {
  deprecated = true

  rename "zone" { to = "location" }
}
