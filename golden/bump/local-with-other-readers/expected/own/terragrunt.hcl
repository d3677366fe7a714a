locals {
  release = "v2.0.0"
}

terraform {
  source = "git::https://github.com/acme/queue.git?ref=${local.release}"
}
