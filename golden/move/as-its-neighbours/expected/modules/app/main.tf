module "dns" {
  source = "../../modules/dns"
}

module "net" {
  source = "../../modules/net"
}
