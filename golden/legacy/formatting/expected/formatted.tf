terraform {
  backend "local" {}
  required_version = ">= 0.12.26"
}

variable "zones" {
  type    = list(string)
  default = ["a"]
}

locals {
  joined  = join(",", var.zones)
  negated = !true
}
