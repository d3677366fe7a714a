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
  input      = [module.queue.queue, local.queue.queue, each.value.value]
  depends_on = [module.queue]
}
