variable "ha" {
  default = true
}

variable "size" {
  default = 2
}

locals {
  ports = [80, 443]
  flags = [true, false]

  limits = {
    cpu = 2
  }
}

module "child" {
  source = "./child"
}

output "flag" {
  value = "${var.ha}"
}

output "computed_flag" {
  value = "${var.size > 1}"
}

output "number" {
  value = "${module.child.count}"
}

output "ports" {
  value = ["${local.ports}", "${var.size + 1}"]
}

output "flags" {
  value = "${local.flags}"
}

output "limits" {
  value = "${local.limits}"
}

output "literals_were_never_text" {
  value = [80, true]
}

module "published" {
  source = "acme/queue/aws"
}

output "beside_a_value_of_unknown_type" {
  value = ["${module.published.depth}", "${var.size + 2}"]
}
