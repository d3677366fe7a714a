rename "resource" {
  from = "aws_vpc.this"
  to   = "aws_vpc.main"
}

rename "data" {
  from = "aws_region.this"
  to   = "aws_region.current"
}
