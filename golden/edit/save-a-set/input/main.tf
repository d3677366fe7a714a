module "jobs" {
  source = "acme/queue/aws"
}
