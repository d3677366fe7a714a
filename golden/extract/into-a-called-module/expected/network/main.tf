variable "range" {
  type = string
}

resource "aws_vpc" "this" {
  cidr_block = var.range
}

resource "aws_subnet" "public" {
  vpc_id     = aws_vpc.this.id
  cidr_block = var.range
}
