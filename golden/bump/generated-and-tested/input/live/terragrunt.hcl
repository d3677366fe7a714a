terraform {
  source = "git::https://github.com/acme/app.git?ref=v1.0.0"
}

generate "queue" {
  path      = "queue.tf"
  if_exists = "overwrite"
  contents  = <<CODE
module "queue" {
  source  = "acme/queue/aws"
  version = "1.0.0"
}
CODE
}
