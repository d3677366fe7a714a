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

rename "module" {
  from = "net"
  to   = "network"
}

rename "local" {
  from = "id"
  to   = "vpc"
}
