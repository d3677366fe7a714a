provider "null" {
}

locals {
  name = upper("a")
}

terraform {
  required_providers {
    null = {
      source  = "hashicorp/null"
      version = "~> 2.0"
    }
  }
}
