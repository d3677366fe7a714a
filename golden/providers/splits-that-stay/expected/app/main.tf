terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

module "inner" {
  source = "./inner"
}

resource "aws_s3_bucket" "ignored" {
  bucket = "b"

  versioning {
    enabled = true
  }

  lifecycle {
    ignore_changes = [versioning]
  }
}

resource "aws_s3_bucket" "off" {
  bucket = "c"

  versioning {
    enabled = false
  }
}
