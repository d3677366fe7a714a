remote_state {
  reader   = "app"
  name     = "some"
  producer = "net"
}
