module "queues" {
  source = "./queues"
  names  = ["a", "b"]
  mixed  = ["a", 1]
}
