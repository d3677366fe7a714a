module "lb" {
  source = "../../lb"
  name   = "web"
}

module "dns" {
  source = "../../../modules/dns"
  zone   = "web"
}
