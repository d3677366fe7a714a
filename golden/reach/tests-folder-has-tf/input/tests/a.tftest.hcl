run "helper" {
  module {
    source = "./tests"
  }
}
run "a" {
  variables {
    size = run.helper.seed
  }
  assert {
    condition     = output.total == 3
    error_message = "wrong"
  }
}
