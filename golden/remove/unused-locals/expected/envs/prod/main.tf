variable "is-live" {
  default = false
}

# Only the old pipeline read this.
variable "bucket" {}

locals {
  live = var.is-live
}

output "live" {
  value = local.live
}
