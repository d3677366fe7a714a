rename "local" {
  from = "b"
  to   = "a"
}
