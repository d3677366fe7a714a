variable "zones" {
  type    = list(string)
  default = ["eu-west-1b", "eu-west-1a"]
}

resource "aws_subnet" "private" {
  count             = length(var.zones) # One in each.
  availability_zone = element(var.zones, count.index)
  cidr_block        = cidrsubnet("10.0.0.0/16", 8, count.index)
  tags              = { Name = "private-${var.zones[count.index]}" }
}

resource "aws_route_table_association" "private" {
  count      = length(var.zones)
  subnet_id  = element(aws_subnet.private.*.id, count.index)
  depends_on = [aws_subnet.private[0]]
}

output "subnets" {
  value = {
    all   = aws_subnet.private[*].id
    first = aws_subnet.private[0].id
    count = length(aws_subnet.private)
  }
}

import {
  to = aws_subnet.private[1]
  id = "subnet-1"
}
