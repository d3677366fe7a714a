terraform {
  required_providers {
    null = "~> 2.0"
  }
}

variable "hosts" {
  description = "As in ${tolist([1])}"

  default = {
    db.internal = "10.0.0.5"
    null        = "none"
  }
}

locals {
  half = "${7 / 2}"
}
