rename "output" {
  module = "modules/net"
  from   = "id"
  to     = "vpc_id"
}
