terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 4.0"
    }
  }
}

variable "name" {}

resource "aws_s3_bucket" "a" {
  bucket = var.name

  versioning {
    enabled = true
  }
}
