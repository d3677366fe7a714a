include "env" {
  path = find_in_parent_folders("env.hcl")
}
include "root" {
  path = find_in_parent_folders("root.hcl")
}
terraform {
  source = "${get_parent_terragrunt_dir("root")}/mods//app"
}
inputs = {
  replicas = 3
}
