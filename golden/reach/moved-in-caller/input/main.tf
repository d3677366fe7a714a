module "m" { source = "./m" }
resource "terraform_data" "shared" {}
moved {
  from = module.m.terraform_data.main
  to   = terraform_data.shared
}
