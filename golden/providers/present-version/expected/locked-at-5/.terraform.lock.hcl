provider "registry.terraform.io/hashicorp/aws" {
  version = "5.10.0"
}
