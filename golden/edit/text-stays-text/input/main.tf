resource "acme_server" "a" {}
