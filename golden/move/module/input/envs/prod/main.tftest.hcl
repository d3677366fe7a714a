run "alone" {
  module {
    source = "../../modules/net"
  }
}
