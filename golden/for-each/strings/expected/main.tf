variable "zones" {
  type    = list(string)
  default = ["eu-west-1b", "eu-west-1a"]
}

resource "aws_subnet" "private" {
  for_each          = toset(var.zones) # One in each.
  availability_zone = each.value
  cidr_block        = cidrsubnet("10.0.0.0/16", 8, index(var.zones, each.value))
  tags              = { Name = "private-${each.value}" }
}

moved {
  from = aws_subnet.private[0]
  to   = aws_subnet.private["eu-west-1b"]
}

moved {
  from = aws_subnet.private[1]
  to   = aws_subnet.private["eu-west-1a"]
}

resource "aws_route_table_association" "private" {
  count      = length(var.zones)
  subnet_id  = aws_subnet.private[var.zones[count.index]].id
  depends_on = [aws_subnet.private]
}

output "subnets" {
  value = {
    all   = [for key in var.zones : aws_subnet.private[key].id]
    first = aws_subnet.private[var.zones[0]].id
    count = length(aws_subnet.private)
  }
}

import {
  to = aws_subnet.private["eu-west-1a"]
  id = "subnet-1"
}
