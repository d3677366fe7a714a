resource "acme_address" {
  rename "vpc" {
    to    = "domain"
    value = old ? "vpc" : null
    read  = new == "vpc"
  }

  remove "classic" {
    when      = old != true
    otherwise = "move the address into a network first"
  }
}
