terraform {
  source = "../queue"
}

include "root" {
  path = "../root.hcl"
}

include "env" {
  path = "../env.hcl"
}

inputs = {
  max = 2
}
