terraform {
  source = "../mod"
}
generate "extra" {
  path      = "extra.tf"
  if_exists = "overwrite"
  contents  = <<EOT
output "where" {
  value = [var.region, local.owner, terraform_data.crate.output, jsonencode(var.n)]
}
EOT
}
inputs = {
  region = "north"
  n      = 3
}
