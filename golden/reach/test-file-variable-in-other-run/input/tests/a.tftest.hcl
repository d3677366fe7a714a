variables {
  name = "demo"
}
run "setup" {
  module {
    source = "./tests/setup"
  }
  variables {
    prefix = var.name
  }
}
run "main" {}
