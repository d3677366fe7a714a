resource "aws_subnet" "private" {
  count             = 2
  vpc_id            = aws_vpc.main.id
  cidr_block        = cidrsubnet(var.cidr, 8, count.index) # One /24 each.
  availability_zone = data.aws_availability_zones.available.names[count.index]
}
