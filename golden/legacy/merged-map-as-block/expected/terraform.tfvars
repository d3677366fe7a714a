# Whose it is.
tags = {
  "k8s.io/role" = "node"
  # Since the merger.
  team = "api" # for now
}

sizes = {
  small  = "1"
  medium = "2"
  large  = "4"
}
