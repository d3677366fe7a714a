rename "output" {
  module = "modules/aws/vpc"
  from   = "id"
  to     = "vpc_id"
}
