variable "password" {
  type      = string
  sensitive = true
}

resource "terraform_data" "network" {}

resource "terraform_data" "queue" {}

module "app" {
  source = "./app"

  password   = var.password
  queue_data = terraform_data.queue

  depends_on = [terraform_data.network]
}

moved {
  from = terraform_data.app
  to   = module.app.terraform_data.app
}

moved {
  from = terraform_data.worker
  to   = module.app.terraform_data.worker
}

resource "terraform_data" "probe" {
  depends_on = [module.app]
}
