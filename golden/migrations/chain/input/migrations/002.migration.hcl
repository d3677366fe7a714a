rename "local" {
  module = "at-a"
  from   = "b"
  to     = "c"
}

rename "local" {
  module = "at-b"
  from   = "b"
  to     = "c"
}

rename "local" {
  module = "at-c"
  from   = "b"
  to     = "c"
}
