locals {
  shared = "${path.module}/../shared"
}

module "dns" {
  source = "../dns"
}

resource "terraform_data" "note" {
  input = [file("${local.shared}/note.txt"), file("${path.module}/files/policy.json")]

  provisioner "local-exec" {
    command = "sh ${path.module}/../shared/hook.sh --quiet"
  }
}
