rename "output" {
  module = "net"
  from   = "subnet-ids"
  to     = "subnet_ids"
}
