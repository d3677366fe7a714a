module "queue" {
  source = "./modules/queue"
}

module "spares" {
  source   = "./modules/queue"
  for_each = toset(["a"])
}

locals {
  queue = module.queue
}

resource "terraform_data" "worker" {
  for_each   = module.spares
  input      = [module.queue.main_queue, local.queue.main_queue, each.value.main_value]
  depends_on = [module.queue]
}
