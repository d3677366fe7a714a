component "net" {
  source = "./net"
  inputs = { range = "192.168.0.0/16" }
}
output "id" {
  type  = string
  value = component.net.id
}
