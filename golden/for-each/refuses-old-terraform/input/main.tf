terraform {
  required_version = "< 1.0"
}

module "a" {
  source = "./queues"
  names  = ["mail"]
}
