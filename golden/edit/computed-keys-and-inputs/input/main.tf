module "may_have_it" {
  source = "acme/queue/aws"
  tags   = { (var.key) = "x" }
}

module "cannot_have_it" {
  source = "acme/queue/aws"
  tags   = { "cluster/${var.key}" = "x", Owner = "api" }
}
