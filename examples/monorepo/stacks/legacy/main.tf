terraform {
  required_version = "~> 0.11.14"
}

variable "zones" {
  type    = "list"
  default = ["a", "b", "c"]
}

output "half" {
  value = "${length(var.zones) / 2}"
}
