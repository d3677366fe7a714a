rename "output" {
  module = "modules/network"
  from   = "id"
  to     = "vpc_id"
}
