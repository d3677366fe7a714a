terraform {
  required_version = ">= 0.12"
}

locals {
  half = "${7 / 2}"
}
