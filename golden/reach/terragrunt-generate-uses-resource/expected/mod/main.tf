variable "region" { type = string }
variable "n" {
  default = 1
}
locals {
  owner = "me"
}
resource "terraform_data" "crate" {
  input = var.region
}

moved {
  from = terraform_data.box
  to   = terraform_data.crate
}
