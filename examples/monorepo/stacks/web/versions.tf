terraform {
  required_version = ">= 1.7"

  backend "s3" {
    bucket         = "acme-state"
    key            = "web.tfstate"
    dynamodb_table = "locks"
  }

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 4.67"
    }
  }
}
