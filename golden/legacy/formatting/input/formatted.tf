terraform {
  backend          "local"          {}
  required_version = "~> 0.11.7"
}

variable zones {
  default = ["a"]
}

locals {
  joined  = "${join(",",var.zones)}"
  negated = "${! true}"
}
