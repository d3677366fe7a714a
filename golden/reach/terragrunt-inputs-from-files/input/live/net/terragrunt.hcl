terraform {
  source = "../../modules//net"
}

locals {
  common = yamldecode(file(find_in_parent_folders("common.yaml")))
  env    = read_terragrunt_config(find_in_parent_folders("env.hcl"))
}

inputs = merge(local.common, local.env.locals, {
  name = "net-${local.common.size}-${lookup(local.env.locals, "size", 0)}"
  tags = { size = "large" }
})
