rewrite {
  from = "f($a)"
  to   = "f($b)"
}
