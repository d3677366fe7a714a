variable "is-live" {
  default = false
}

# Only the old pipeline read this.
variable "bucket" {}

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
