module "oldest" {
  source  = "acme/db/aws"
  version = "3.0.0"

  engine = "postgres"
  disk = {
    size = 20
    type = "gp2"
  }
  timeout = 300
}

module "newer" {
  source  = "acme/db/aws"
  version = "3.0.0"

  engine  = "postgres"
  timeout = (local.minutes + 1) * 60
}

module "stuck" {
  source  = "acme/db/aws"
  version = "1.4.0"

  legacy = true
}

locals {
  minutes  = 1
  host     = module.oldest.endpoint.host
  password = module.stuck.password
}
