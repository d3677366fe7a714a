terraform {
  source = "../queue"
}

include "root" {
  path           = find_in_parent_folders("root.hcl")
  merge_strategy = "deep"
}

inputs = {
  tags = { App = 3 }
}
