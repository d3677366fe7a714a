module "a" {
  source = "./queues"
  names  = ["mail"]
}

module "b" {
  source = "./queues"
  names  = ["mail"]
}

module "off" {
  source = "./queues"
  names  = []
}
