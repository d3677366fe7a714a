locals {
  where = var.region
}
