module "queues" {
  source = "../queues"
  names  = ["mail"]
}

moved {
  from = module.queues.terraform_data.queue[0]
  to   = module.queues.terraform_data.queue["mail"]
}
