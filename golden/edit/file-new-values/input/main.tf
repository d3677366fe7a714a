variable "in_vpc" {
  type = bool
}

variable "classic" {
  default = false
}

resource "acme_address" "literal" {
  vpc     = true # for the gateway
  classic = false

  lifecycle {
    ignore_changes = [classic, vpc]
  }
}

resource "acme_address" "off" {
  count = 2
  vpc   = false
}

resource "acme_address" "computed" {
  vpc     = var.in_vpc || acme_address.literal.vpc
  classic = var.classic
}

resource "acme_address" "in_use" {
  vpc     = true
  classic = true
}

locals {
  negated = !acme_address.literal.vpc
  each    = acme_address.off[*].vpc
}
