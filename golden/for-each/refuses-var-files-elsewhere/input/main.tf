variable "environment" {}

variable "names" {
  default = ["x"]
}

resource "terraform_data" "a" {
  count = length(var.names)
}
