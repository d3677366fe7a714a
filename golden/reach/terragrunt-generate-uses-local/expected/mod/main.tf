variable "region" { type = string }
variable "n" {
  default = 1
}
locals {
  team = "me"
}
resource "terraform_data" "box" {
  input = var.region
}
