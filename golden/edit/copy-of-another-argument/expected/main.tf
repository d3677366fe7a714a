resource "acme_server" "named" {
  name = "web"
  tags = {
    Name = "web"
  }
}

resource "acme_server" "unnamed" {}
