variables {
  title = "demo"
}
run "setup" {
  module {
    source = "./tests/setup"
  }
  variables {
    prefix = var.title
  }
}
run "main" {}
