terraform {
  source = "../../mods//net"
}
generate "backend" {
  path      = "backend.tf"
  if_exists = "overwrite"
  contents  = <<EOT
terraform {
  backend "local" {
    path = "${get_repo_root()}/states/net.tfstate"
  }
}
EOT
}
