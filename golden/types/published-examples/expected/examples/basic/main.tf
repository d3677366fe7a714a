module "service" {
  source   = "../../modules/service"
  cpu      = 1024
  replicas = 2
}
