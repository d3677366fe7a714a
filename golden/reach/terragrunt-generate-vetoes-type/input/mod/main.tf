variable "region" { type = string }
variable "n" {
  default = 1
}
locals {
  owner = "me"
}
resource "terraform_data" "box" {
  input = var.region
}
