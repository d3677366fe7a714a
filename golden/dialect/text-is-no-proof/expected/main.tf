terraform {
  required_providers {
    null = "~> 2.0"
  }
}

variable "hosts" {
  description = "As in $${tolist([1])}"
  type        = map(string)

  default = {
    "db.internal" = "10.0.0.5"
    null          = "none"
  }
}

locals {
  half = floor(7 / 2)
}
