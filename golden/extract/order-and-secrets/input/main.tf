variable "password" {
  type      = string
  sensitive = true
}

resource "terraform_data" "network" {}

resource "terraform_data" "queue" {}

resource "terraform_data" "app" {
  input      = var.password
  depends_on = [terraform_data.network]
}

resource "terraform_data" "worker" {
  input      = terraform_data.app.id
  depends_on = [terraform_data.queue]
}

resource "terraform_data" "probe" {
  depends_on = [terraform_data.app, terraform_data.worker]
}
