data "acme_image" "unowned" {
  latest = true
}

data "acme_image" "fine" {
  latest = true
  owner  = "self"

  filter {}
}

data "acme_image" "read" {}

locals {
  id  = data.acme_image.fine.image_id
  sum = data.acme_image.read.checksum
}
