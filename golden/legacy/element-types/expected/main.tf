variable "params" {
  type    = list(map(string))
  default = []
}

variable "names" {
  type    = list(string)
  default = []
}

variable "only_counted" {
  type    = any
  default = []
}

variable "nested" {
  type    = map(list(string))
  default = {}
}

variable "mixed" {
  type = any
  default = {
    name = "a"
  }
}

module "inner" {
  source = "./inner"
  params = var.params
  names  = concat(["first"], var.names)
}

locals {
  counted = length(var.only_counted)
  joined  = join(",", var.nested["zones"])
  name    = "x${var.mixed["name"]}${join(",", var.mixed["zones"])}"
}
