terraform {
  source = "../../modules//app"
}

inputs = {
  name     = "web"
  replicas = 2
}
