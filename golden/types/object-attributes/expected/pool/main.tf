variable "create" {
  type    = bool
  default = true
}

variable "size" {
  type    = number
  default = 1
}

variable "quoted" {
  type    = bool
  default = true
}

variable "worded" {
  default = 0
}

variable "name" {
  type = string
}

locals {
  count = var.create && var.quoted ? var.size : 0
  label = "${var.name}-${var.worded}"
}
