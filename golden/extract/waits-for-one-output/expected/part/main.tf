resource "terraform_data" "early" {}

output "early" {
  value = terraform_data.early
}

module "late" {
  source     = "../late"
  depends_on = [var.part_early]
}
