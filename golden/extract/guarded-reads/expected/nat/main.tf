resource "aws_eip" "nat" {
  for_each         = toset(var.has_nat ? ["a"] : [])
  instance         = var.nat_instance_ids[0]
  public_ipv4_pool = var.network_outputs.pool
}
