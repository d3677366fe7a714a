variable "sites" {
  type    = set(string)
  default = ["east", "west"]
}
locals {
  home = "east"
}
provider "terraform" {
  alias    = "site"
  for_each = var.sites
}
resource "terraform_data" "a" {
  provider = terraform.site[local.home]
}
