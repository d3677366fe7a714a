terraform {
  source = "../../mods//app"
}
include "root" {
  path   = find_in_parent_folders("root.hcl")
  expose = true
}
inputs = {
  size = include.root.inputs.size + 1
}
