generate "provider" {
  path     = "provider.tf"
  contents = <<EOF
provider "aws" {
  region = var.area
}
EOF
}
