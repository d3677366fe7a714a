variables {
  size = "tiny"
}

run "empty" {
  variables {
    size = ""
  }

  expect_failures = [var.size]
}
