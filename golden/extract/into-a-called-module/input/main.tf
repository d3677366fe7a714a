variable "cidr" {
  type = string
}

module "network" {
  source = "./network"
  range  = var.cidr
}

resource "aws_subnet" "public" {
  vpc_id     = module.network.vpc_id
  cidr_block = var.cidr
}

output "subnet" {
  value = aws_subnet.public.id
}
