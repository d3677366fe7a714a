rename "output" {
  from = "subnet_id"
  to   = "subnet"
}

rename "output" {
  module = "nowhere"
  from   = "a"
  to     = "b"
}
