unit "network" {
  source = "../units/net"
  path   = "network"
}
unit "app" {
  source = "../units/app"
  path   = "app"
}
