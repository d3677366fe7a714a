variable "names" {
  default = []
}

resource "terraform_data" "a" {
  count = length(var.names)
}
