variable "has_nat" {
  type = bool
}

data "terraform_remote_state" "network" {
  backend = "s3"
}

resource "aws_instance" "nat" {
  count = var.has_nat ? 1 : 0
}

resource "aws_eip" "nat" {
  for_each         = toset(var.has_nat ? ["a"] : [])
  instance         = aws_instance.nat[0].id
  public_ipv4_pool = data.terraform_remote_state.network.outputs.pool
}

output "address" {
  value = try(aws_eip.nat["a"].public_ip, null)
}
