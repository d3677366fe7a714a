module "jobs" {
  source = "acme/queue/aws"
  fifo   = true
  limits = {
    seconds = 30 # half a minute
  }
}
