terraform {
  source = "../queue"
}

inputs = {
  size = 4
}
