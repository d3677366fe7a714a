variable "is_live" {
  default = false
}

# Only the old pipeline read this.
variable "bucket" {}

locals {
  live   = var.is_live
  unused = local.also_unused
}

locals {
  also_unused = 1
}

output "live" {
  value = local.live
}
