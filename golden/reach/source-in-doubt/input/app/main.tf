variable "flavour" {
  type  = string
  const = true
}

module "net" {
  source = "../modules/${var.flavour}"
  size   = 2
}
