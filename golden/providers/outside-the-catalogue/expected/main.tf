terraform {
  required_providers {
    cloud = {
      source  = "acme/cloud"
      version = "~> 2.0"
    }
  }
}

resource "cloud_disk" "a" {
  size_gb = 10
  speed   = "fast"
}
