variable "create" {
  default = true
}

variable "size" {
  default = 1
}

variable "quoted" {
  default = true
}

variable "worded" {
  default = 0
}

variable "name" {}

locals {
  count = var.create && var.quoted ? var.size : 0
  label = "${var.name}-${var.worded}"
}
