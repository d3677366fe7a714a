variables {
  instance_size = "tiny"
}

run "empty" {
  variables {
    instance_size = ""
  }

  expect_failures = [var.instance_size]
}
