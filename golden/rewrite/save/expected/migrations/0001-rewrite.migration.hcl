rewrite {
  from = "format(\"%s-%s\", $a, $b)"
  to   = "\"$${$a}-$${$b}\""
}
