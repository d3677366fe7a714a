variable "env" {}

locals {
  trimmed = trimspace(var.env)
  env     = lower(local.trimmed)
  name    = "web-${var.env}"
}
