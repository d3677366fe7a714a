rename "ouput" {
  from = "a"
  to   = "b"
}
