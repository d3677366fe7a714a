module "plain" {
  source = "github.com/acme/queue?ref=v1.0.0"

  name      = "jobs"
  retention = 60
  tags = {
    Owner = "platform"
  }
}

module "has_both" {
  source    = "git@github.com:Acme/Queue.git?ref=v1.0.0"
  retention = 60 # seconds

  tags = {
    Owner = "billing"
  }
}

module "one_line" {
  source    = "git::https://github.com/acme/queue.git"
  tags      = { Team = "web", Owner = "platform" }
  retention = 60
}

module "done" {
  source    = "github.com/acme/queue"
  retention = 60
  tags      = { "Owner" = "web" }
}

module "merged" {
  source = "github.com/acme/queue"
  tags   = merge(local.tags, { Team = "web" })
}

module "another_module" {
  source = "github.com/acme/queue-alarms"
}
