module "lb" {
  source = "../../lb"
  name   = "web"
}

module "dns" {
  source = "../../dns"
  zone   = "web"
}
