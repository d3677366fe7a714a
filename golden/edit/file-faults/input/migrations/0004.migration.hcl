rewrite {
  from = "lower($a)"
  to   = "trimspace(lower($a))"
}
