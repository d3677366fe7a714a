module "queues" {
  source = "../queues"
  names  = concat(["jobs"], local.more)
}

locals {
  more = ["mail"]
}
