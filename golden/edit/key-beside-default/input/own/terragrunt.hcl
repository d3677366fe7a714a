terraform {
  source = "../queue"
}

inputs = {
  tags = { Owner = "ops" }
}
