module "queues" {
  source = "../queues"
  names  = concat(["jobs"], local.more)
}

moved {
  from = module.queues.terraform_data.queue[0]
  to   = module.queues.terraform_data.queue["jobs"]
}

moved {
  from = module.queues.terraform_data.queue[1]
  to   = module.queues.terraform_data.queue["mail"]
}

locals {
  more = ["mail"]
}
