variable "is-live" {
  default = false
}

locals {
  live   = var.is-live
  unused = local.also_unused
}

locals {
  also_unused = 1
}

output "live" {
  value = local.live
}
