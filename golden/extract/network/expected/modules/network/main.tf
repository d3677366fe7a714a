locals {
  # Shown in the console.
  vpc_name = "${var.environment}-vpc"
}

# The one network of this environment.
resource "aws_vpc" "main" {
  cidr_block = var.cidr
  tags       = merge(var.tags, { Name = local.vpc_name })
}

resource "aws_subnet" "private" {
  count             = 2
  vpc_id            = aws_vpc.main.id
  cidr_block        = cidrsubnet(var.cidr, 8, count.index) # One /24 each.
  availability_zone = var.availability_zones_names[count.index]
}
