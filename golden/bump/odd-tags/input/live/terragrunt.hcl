locals {
  release = "v1.2.0"
}

terraform {
  source = "git::https://github.com/acme/mods.git?ref=${local.release}"
}
