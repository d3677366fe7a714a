variable "ips" {
  type = object({
    cidr = map(string)
  })
}

variable "zones" {
  type = list(string)
}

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
