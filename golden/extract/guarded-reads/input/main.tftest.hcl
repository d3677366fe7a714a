override_resource {
  target = aws_eip.nat
}

run "address" {
  assert {
    condition     = aws_eip.nat["a"].public_ip != ""
    error_message = "No address."
  }
}
