generate "versions" {
  path      = "versions.tf"
  if_exists = "overwrite"
  contents  = <<EOT
terraform {
  required_version = "~> 1.11"
}
EOT
}
