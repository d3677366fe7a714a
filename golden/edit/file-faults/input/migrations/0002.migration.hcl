resource "acme_server" {
  set "a" { value = 1 }
}
