rename "output" {
  module = "net"
  from   = "old"
  to     = "new"
}
