include "root" {
  path = find_in_parent_folders("root.hcl")
}

terraform {
  source = "../../modules//net"
}

inputs = yamldecode(file("${get_terragrunt_dir()}/../values.yaml"))
