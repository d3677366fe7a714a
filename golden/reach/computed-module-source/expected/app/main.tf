locals {
  mods = "../mods"
}
module "net" {
  source = "${local.mods}/net"
}
output "net" { value = try(module.net.net_id, "none") }
