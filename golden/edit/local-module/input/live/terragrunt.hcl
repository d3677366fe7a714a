terraform {
  source = "../modules//queue"
}

inputs = {
  ttl    = 10
  legacy = false
}
