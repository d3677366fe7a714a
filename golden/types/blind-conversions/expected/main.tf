variable "label" {
  type = string
}

variable "replicas" {
  type    = string
  default = "2"
}

variable "zones" {
  type    = list(string)
  default = ["a", "b"]
}

variable "sizes" {
  type    = map(number)
  default = { small = 1 }
}

variable "groups" {
  type    = map(list(string))
  default = { web = ["a"], db = ["b", "c"] }
}

resource "terraform_data" "each" {
  count = var.replicas
}

locals {
  label  = "v${var.label}"
  zones  = "${length(var.zones)}: ${join(",", var.zones)} ${var.zones[0]} ${element(var.zones, 3)}"
  size   = lookup(var.sizes, "large", 4) + 1
  groups = jsonencode(var.groups)
}
