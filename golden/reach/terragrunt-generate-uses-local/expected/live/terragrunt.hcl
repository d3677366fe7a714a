terraform {
  source = "../mod"
}
generate "extra" {
  path      = "extra.tf"
  if_exists = "overwrite"
  contents  = <<EOT
output "where" {
  value = [var.region, local.team, terraform_data.box.output, jsonencode(var.n)]
}
EOT
}
inputs = {
  region = "north"
  n      = 3
}
