locals {
  release = "v2.1.0"
}

terraform {
  source = "git::https://github.com/acme/mods.git?ref=${local.release}"
}
