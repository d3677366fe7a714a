locals {
  # Shown in the console.
  vpc_name = "${var.environment}-vpc"
  tags     = { Environment = var.environment }
}

# The one network of this environment.
resource "aws_vpc" "main" {
  cidr_block = var.cidr
  tags       = merge(local.tags, { Name = local.vpc_name })
}

resource "aws_instance" "web" {
  count     = 2
  subnet_id = aws_subnet.private[count.index].id
  tags      = local.tags
}

data "aws_availability_zones" "available" {}

output "vpc" {
  value = "${aws_vpc.main.id} in ${data.aws_availability_zones.available.id}"
}
