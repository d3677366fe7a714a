variable "in_vpc" {
  type = bool
}

variable "classic" {
  default = false
}

resource "acme_address" "literal" {
  domain = "vpc" # for the gateway

  lifecycle {
    ignore_changes = [domain]
  }
}

resource "acme_address" "off" {
  count = 2
}

resource "acme_address" "computed" {
  domain = var.in_vpc || acme_address.literal.domain == "vpc" ? "vpc" : null
}

resource "acme_address" "in_use" {
  vpc     = true
  classic = true
}

locals {
  negated = !(acme_address.literal.domain == "vpc")
  each    = [for value in acme_address.off[*].domain : value == "vpc"]
}
