variable "names" {
  type = list(string)
}

variable "mixed" {}

resource "terraform_data" "named" {
  for_each = toset(var.names)
}

resource "terraform_data" "mixed" {
  for_each = toset(var.mixed)
}
