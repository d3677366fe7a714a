resource "terraform_data" "a" {}

module "one" {
  source = "./part"
}

module "two" {
  source = "./part"
}
