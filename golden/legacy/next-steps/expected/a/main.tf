provider "aws" {
}

variable "key" {
  type = string
}

module "network" {
  source     = "example/network/aws"
  enable_nat = true
  computed   = var.key == "a"
}

module "shared" {
  source = "../modules/shared"
}

terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 2.0"
    }
  }
}
