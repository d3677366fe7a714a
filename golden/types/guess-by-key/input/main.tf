variable "ips" {}

variable "zones" {}

variable "vpc" {
  type = string
}

variable "position" {
  type = number
}

locals {
  cidr = var.ips.cidr[var.vpc]
  zone = var.zones[var.position]
}
