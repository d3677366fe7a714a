run "rejects" {
  expect_failures = [var.env]
}
