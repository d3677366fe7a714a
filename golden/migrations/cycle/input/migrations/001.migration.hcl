rename "local" {
  from = "a"
  to   = "b"
}
