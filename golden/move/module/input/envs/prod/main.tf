module "net" {
  source = "../../modules/net/"
}

locals {
  policy = file("${path.module}/../../modules/net/files/policy.json")
}
