module "dns" {
  source = "../../../modules/dns"
  zone   = "cdn"
}
