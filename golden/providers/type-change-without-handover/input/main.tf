terraform {
  required_providers {
    cloud = {
      source  = "acme/cloud"
      version = "~> 1.4"
    }
  }
}

resource "cloud_disk" "a" {
  size  = 10
  speed = "fast"
}
