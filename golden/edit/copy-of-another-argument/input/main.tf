resource "acme_server" "named" {
  name = "web"
}

resource "acme_server" "unnamed" {}
