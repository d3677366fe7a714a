terraform {
  source = "../queue"
}

inputs = merge({ size = 1 }, yamldecode(file("../sizes.yaml")))
