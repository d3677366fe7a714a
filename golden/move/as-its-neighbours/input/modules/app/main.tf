module "dns" {
  source = "../../modules/dns"
}

module "net" {
  source = "../../lib/net"
}
