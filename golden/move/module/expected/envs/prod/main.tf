module "net" {
  source = "../../modules/aws/vpc/"
}

locals {
  policy = file("${path.module}/../../modules/aws/vpc/files/policy.json")
}
