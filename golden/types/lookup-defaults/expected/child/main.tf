variable "name" {}

resource "terraform_data" "kept" {
  input = var.name
}
