variable "flavour" {
  type  = string
  const = true
}

module "net" {
  source   = "../modules/${var.flavour}"
  count_of = 2
}
