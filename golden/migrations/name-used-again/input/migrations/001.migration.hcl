rename "local" {
  from = "a"
  to   = "old_a"
}

rename "local" {
  from = "new_a"
  to   = "a"
}
