rename "local" {
  module = "at-a"
  from   = "a"
  to     = "b"
}

rename "local" {
  module = "at-b"
  from   = "a"
  to     = "b"
}

rename "local" {
  module = "at-c"
  from   = "a"
  to     = "b"
}
