module "jobs" {
  source = "acme/queue/aws"
  fifo   = true
  ttl    = 30 # half a minute
  legacy = true
}
