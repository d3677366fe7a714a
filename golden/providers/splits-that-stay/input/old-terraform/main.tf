terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 4.0"
    }
  }
}

terraform {
  required_version = "~> 1.4.0"
}

resource "aws_s3_bucket" "a" {
  bucket = "a"

  versioning {
    enabled = true
  }
}

resource "aws_ecs_cluster" "a" {
  name               = "a"
  capacity_providers = ["FARGATE"]
}
