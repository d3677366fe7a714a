run "first" {
  assert {
    condition     = output.new == "y"
    error_message = "Wrong."
  }
}

run "second" {
  expect_failures = [output.new]

  assert {
    condition     = run.first.new == "y"
    error_message = "Wrong."
  }
}
