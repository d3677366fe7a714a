source  = "acme/cloud"
version = "2.0.0"

resource "cloud_disk" {
  rename "size" { to = "size_gb" }
}
