locals {
  release = "v1.4.0"
}

terraform {
  source = "git::https://github.com/acme/queue.git?ref=${local.release}"
}

inputs = {
  image_tag = local.release
}
