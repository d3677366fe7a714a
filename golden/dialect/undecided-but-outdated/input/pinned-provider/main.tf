provider "null" {
  version = "~> 2.0"
}

locals {
  name = "${upper("a")}"
}
