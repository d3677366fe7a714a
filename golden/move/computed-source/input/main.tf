variable "kind" {}

module "a" {
  source = "./modules/${var.kind}"
}
