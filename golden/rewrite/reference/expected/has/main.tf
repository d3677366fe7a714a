variable "env" {
  validation {
    condition     = var.env != ""
    error_message = "Empty."
  }
}

variable "stage" {}

locals {
  whole  = var.stage
  start  = var.stage.name[var.stage.index]
  longer = var.environment
  looped = [for var in [{ env = 1 }] : var.env]
}
