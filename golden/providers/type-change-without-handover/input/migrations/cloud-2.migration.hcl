source  = "acme/cloud"
version = "2.0.0"

resource "cloud_disk" {
  change_type { to = "cloud_volume" }
}
