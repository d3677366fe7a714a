terraform {
  source = "../app"
}

inputs = {
  instance_size = "large"
}
