module "reader" {
  source = "../../modules/reader"
  stack  = "net"
}
