variable "kind" {}

module "a" {
  source = "./lib/${var.kind}"
}
