rename "local" {
  form = "a"
  to   = "b"
}
