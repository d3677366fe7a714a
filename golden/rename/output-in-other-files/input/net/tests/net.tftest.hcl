run "first" {
  assert {
    condition     = output.old == "y"
    error_message = "Wrong."
  }
}

run "second" {
  expect_failures = [output.old]

  assert {
    condition     = run.first.old == "y"
    error_message = "Wrong."
  }
}
