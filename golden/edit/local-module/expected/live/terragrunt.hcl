terraform {
  source = "../modules//queue"
}

inputs = {
  retention = 10
}
