resource "acme_server" "overridden" {
  threads = 2
}
