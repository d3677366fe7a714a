component "net" {
  source = "./net"
  inputs = { cidr = "192.168.0.0/16" }
}
output "id" {
  type  = string
  value = component.net.id
}
