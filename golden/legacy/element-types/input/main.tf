variable "params" {
  default = []
}

variable "names" {
  default = []
}

variable "only_counted" {
  default = []
}

variable "nested" {
  type    = "map"
  default = {}
}

variable "mixed" {
  default = {
    name = "a"
  }
}

module "inner" {
  source = "./inner"
  params = ["${var.params}"]
  names  = ["first", "${var.names}"]
}

locals {
  counted = "${length(var.only_counted)}"
  joined  = "${join(",", var.nested["zones"])}"
  name    = "x${var.mixed["name"]}${join(",", var.mixed["zones"])}"
}
