resource "terraform_data" "app" {
  input = var.password
}

resource "terraform_data" "worker" {
  input      = terraform_data.app.id
  depends_on = [var.queue_data]
}
