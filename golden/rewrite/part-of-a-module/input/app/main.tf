locals {
  name = var.env
}
