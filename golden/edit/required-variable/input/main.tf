module "jobs" {
  source = "./queue"
  name   = "jobs"
}
