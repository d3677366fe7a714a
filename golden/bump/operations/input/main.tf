module "oldest" {
  source  = "acme/db/aws"
  version = "1.4.0"

  engine  = "postgres"
  size    = 20
  legacy  = false
  timeout = 5
}

module "newer" {
  source  = "acme/db/aws"
  version = "2.1.0"

  engine  = "postgres"
  timeout = local.minutes + 1
}

module "stuck" {
  source  = "acme/db/aws"
  version = "1.4.0"

  legacy = true
}

locals {
  minutes  = 1
  host     = module.oldest.host
  password = module.stuck.password
}
