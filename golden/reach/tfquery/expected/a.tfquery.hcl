locals {
  where = var.location
}
