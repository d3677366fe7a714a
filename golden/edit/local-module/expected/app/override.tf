module "jobs" {
  retention = 40
}
