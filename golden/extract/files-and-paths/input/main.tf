resource "terraform_data" "page" {
  input = {
    body   = templatefile("${path.module}/templates/page.tpl", { title = "Home" })
    footer = file("${path.module}/templates/footer.txt")
    folder = "${path.module}/public"
  }
}

resource "terraform_data" "mail" {
  input = file("${path.module}/templates/footer.txt")
}

module "dns" {
  source = "./modules/dns"
}
