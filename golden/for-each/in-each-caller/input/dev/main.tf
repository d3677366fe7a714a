module "queues" {
  source = "../queues"
  names  = ["mail"]
}
