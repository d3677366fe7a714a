module "old" {
  source  = "acme/db/aws"
  version = "~> 7.1"
  engine  = "postgres"
}

module "new" {
  source  = "acme/db/aws"
  version = "8.0.0"
  engine  = "postgres"
}

module "mysql" {
  source  = "acme/db/aws"
  version = ">= 7.0"
  engine  = "mysql"
}

module "either" {
  source  = "acme/db/aws"
  version = ">= 7.0"
  engine  = "postgres"
}
