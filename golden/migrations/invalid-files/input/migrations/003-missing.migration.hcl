rename "local" {
  from = "a"
}
