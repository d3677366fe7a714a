# Whose it is.
tags {
  # Since the merger.
  team = "api" # for now
}

sizes {
  medium = "2"
}

sizes {
  large = "4"
}
