resource "terraform_data" "page" {
  input = {
    body   = templatefile("${path.module}/templates/page.tpl", { title = "Home" })
    footer = file("${path.module}/../../templates/footer.txt")
    folder = "${var.caller_path}/public"
  }
}

module "dns" {
  source = "../dns"
}
