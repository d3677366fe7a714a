variable "a" {
  type    = bool
  default = true
}

variable "b" {
  type    = bool
  default = false
}

variable "size" {
  type    = number
  default = 3
}

variable "bytes" {
  type = string
}

variable "release" {
  type    = string
  default = "5"
}

variable "timeouts" {
  type = map(string)
  default = {
    create = "40m"
  }
}

locals {
  both      = var.a && !var.b ? 1 : 0
  plus_zero = var.a ? 1 : 0
  scaled    = var.a ? var.size : 0
  is_off    = !var.a
  stored    = var.size > 1 ? var.a : false
  megabytes = (var.bytes - var.bytes % (1024 * 1024)) / (1024 * 1024)
  nested    = parseint(split(".", (parseint(split(".", ((((var.bytes - var.bytes % 3) / 3 + 1) - ((var.bytes - var.bytes % 3) / 3 + 1) % 3) / 3 + 1) / 3)[0], 10) + 1) / 3)[0], 10)
  zero      = format("%d", (0 - 0 % -2) / -2 + 0)
  label     = "v${var.release}"
  first     = element(concat(null_resource.a[*].id, null_resource.b[*].id, [""]), 0)
}

resource "null_resource" "a" {
  count = local.stored ? 1 : 0
}

resource "null_resource" "b" {
  count = var.a ? 0 : 1
}

resource "aws_db_instance" "db" {
  instance_class = "db.t2.micro"

  timeouts {
    create = lookup(var.timeouts, "create", null)
    delete = lookup(var.timeouts, "delete", null)
    update = lookup(var.timeouts, "update", null)
  }
}

module "quoted" {
  source = "./child"
  create = "false"
}

module "digit" {
  source = "./child"
  create = var.size > 1
}
