resource "terraform_data" "early" {}

output "early" {
  value = terraform_data.early
}
