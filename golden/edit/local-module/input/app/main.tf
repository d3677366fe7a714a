module "jobs" {
  source = "../modules/queue/"

  # How long a job may wait.
  ttl = 30
  # Goes with the argument.
  legacy = true
}

module "both" {
  source    = "./../modules/queue"
  ttl       = 30
  retention = 60
}

module "other" {
  source = "../modules/topic"
  ttl    = 30
}
