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
}

resource "aws_s3_bucket_versioning" "this" {
  count = var.create ? 1 : 0

  bucket = aws_s3_bucket.this[count.index].id

  versioning_configuration {
    status = "Enabled"
  }
}
