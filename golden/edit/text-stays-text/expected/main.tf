resource "acme_server" "a" {
  tags = {
    "a\"$${b}" = "%%{c}\n"
  }
}
