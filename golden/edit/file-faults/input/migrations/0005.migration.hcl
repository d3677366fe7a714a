resource "acme_server" {
  rename "a" { to = "b..c" }
}
