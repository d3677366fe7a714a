terraform {
  source = "../app"
}

inputs = {
  size = "large"
}
