provider "aws" {
  version = "~> 2.0"
}

variable "key" {}

module "network" {
  source     = "example/network/aws"
  enable_nat = true
  computed   = "${var.key == "a"}"
}

module "shared" {
  source = "../modules/shared"
}
