terraform {
  source = "../queue"
}

locals {
  size = 4
}

inputs = {
  size = local.size
}
