variable "env" {
  validation {
    condition     = var.env != ""
    error_message = "Empty."
  }
}

variable "stage" {}

locals {
  whole  = var.env
  start  = var.env.name[var["env"].index]
  longer = var.environment
  looped = [for var in [{ env = 1 }] : var.env]
}
