resource "acme_server" {
  renam "a" { to = "b" }
}
