terraform {
  source = "../../mods//app"
}
include "root" {
  path   = find_in_parent_folders("root.hcl")
  expose = true
}
inputs = {
  replicas = include.root.inputs.replicas + 1
}
