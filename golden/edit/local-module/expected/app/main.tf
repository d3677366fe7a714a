module "jobs" {
  source = "../modules/queue/"

  # How long a job may wait.
  retention = 30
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
