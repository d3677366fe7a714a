variable "cidr" {
  type = string
}

module "network" {
  source = "./network"
  range  = var.cidr
}

moved {
  from = aws_subnet.public
  to   = module.network.aws_subnet.public
}

output "subnet" {
  value = module.network.public_subnet_id
}
