terraform {
  source = "../../mods//app"
}
locals {
  deps = read_terragrunt_config(find_in_parent_folders("deps.hcl"))
}
inputs = {
  net = local.deps.dependency.net.outputs.id
}
