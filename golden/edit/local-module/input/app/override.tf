module "jobs" {
  ttl = 40
}
