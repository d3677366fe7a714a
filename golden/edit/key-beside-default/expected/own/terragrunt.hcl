terraform {
  source = "../queue"
}

inputs = {
  tags = { Owner = "ops", Team = upper("web") }
}
