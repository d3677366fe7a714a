terraform {
  source = "../queue"
}

locals {
  forced = { size = 2 }
}

inputs = merge({ size = 1, max = 2 }, local.forced)
