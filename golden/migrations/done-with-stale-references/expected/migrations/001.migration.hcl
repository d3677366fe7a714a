rename "output" {
  module = "net"
  from   = "id"
  to     = "vpc_id"
}

rename "variable" {
  module = "net"
  from   = "cidr"
  to     = "cidr_block"
}
