terraform {
  source = "../queue"
}

inputs = {
  size = 4
  max  = 4
}
