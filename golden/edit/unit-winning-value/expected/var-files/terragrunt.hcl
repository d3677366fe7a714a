terraform {
  source = "../queue"
}

inputs = {
  max = 2
}
