module "site" {
  source = "./modules/site"

  caller_path = path.module
}

moved {
  from = terraform_data.page
  to   = module.site.terraform_data.page
}

moved {
  from = module.dns
  to   = module.site.module.dns
}

resource "terraform_data" "mail" {
  input = file("${path.module}/templates/footer.txt")
}
