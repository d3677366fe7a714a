variable "a" {
  default = true
}

variable "b" {
  default = false
}

variable "size" {
  default = 3
}

variable "bytes" {}

variable "release" {
  default = 5
}

variable "timeouts" {
  default = {
    create = "40m"
  }
}

locals {
  both      = "${var.a * (1 - var.b)}"
  plus_zero = "${0 + var.a}"
  scaled    = "${var.size * var.a}"
  is_off    = "${var.a == 0}"
  stored    = "${var.size > 1 ? var.a : 0}"
  megabytes = "${var.bytes / 1024 / 1024}"
  nested    = "${(((var.bytes / 3 + 1) / 3 + 1) / 3 + 1) / 3}"
  zero      = "${format("%d", 0 / -2)}"
  label     = "v${var.release}"
  first     = "${element(concat(coalescelist(null_resource.a.*.id, null_resource.b.*.id), list("")), 0)}"
}

resource "null_resource" "a" {
  count = "${local.stored}"
}

resource "null_resource" "b" {
  count = "${1 - var.a}"
}

resource "aws_db_instance" "db" {
  instance_class = "db.t2.micro"
  timeouts       = "${var.timeouts}"
}

module "quoted" {
  source = "./child"
  create = "false"
}

module "digit" {
  source = "./child"
  create = "${var.size > 1 ? 1 : 0}"
}
