module_source {
  caller = "app"
  name   = "net"
  module = "modules/net"
}
