variable "ha" {
  type    = bool
  default = true
}

variable "size" {
  type    = number
  default = 2
}

locals {
  ports = [80, 443]
  flags = ["1", "0"]

  limits = {
    cpu = 2
  }
}

module "child" {
  source = "./child"
}

output "flag" {
  value = var.ha ? "1" : "0"
}

output "computed_flag" {
  value = tostring(var.size > 1)
}

output "number" {
  value = tostring(module.child.count)
}

output "ports" {
  value = concat([for item in local.ports : tostring(item)], [tostring(var.size + 1)])
}

output "flags" {
  value = local.flags
}

output "limits" {
  value = { for key, item in local.limits : key => tostring(item) }
}

output "literals_were_never_text" {
  value = [80, true]
}

module "published" {
  source = "acme/queue/aws"
}

output "beside_a_value_of_unknown_type" {
  value = flatten([module.published.depth, tostring(var.size + 2)])
}
