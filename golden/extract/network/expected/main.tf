locals {
  tags = { Environment = var.environment }
}

module "network" {
  source = "./modules/network"

  cidr                     = var.cidr
  environment              = var.environment
  tags                     = local.tags
  availability_zones_names = data.aws_availability_zones.available.names
}

moved {
  from = aws_vpc.main
  to   = module.network.aws_vpc.main
}

moved {
  from = aws_subnet.private
  to   = module.network.aws_subnet.private
}

resource "aws_instance" "web" {
  count     = 2
  subnet_id = module.network.private_subnet_ids[count.index]
  tags      = local.tags
}

data "aws_availability_zones" "available" {}

output "vpc" {
  value = "${module.network.vpc_id} in ${data.aws_availability_zones.available.id}"
}
