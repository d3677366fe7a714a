variable "has_nat" {
  type = bool
}

data "terraform_remote_state" "network" {
  backend = "s3"
}

resource "aws_instance" "nat" {
  count = var.has_nat ? 1 : 0
}

module "nat" {
  source = "./nat"

  has_nat          = var.has_nat
  nat_instance_ids = aws_instance.nat[*].id
  network_outputs  = data.terraform_remote_state.network.outputs
}

moved {
  from = aws_eip.nat
  to   = module.nat.aws_eip.nat
}

output "address" {
  value = try(module.nat.nat_eip_public_ips["a"], null)
}
