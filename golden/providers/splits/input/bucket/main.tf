variable "team" {
  type = string
}

variable "create" {
  type    = bool
  default = true
}

locals {
  name = "example-${var.team}"
}

resource "aws_s3_bucket" "this" {
  count  = var.create ? 1 : 0
  bucket = local.name

  versioning {
    enabled = true
  }
}
