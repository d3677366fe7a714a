locals {
  name = "web-${var.env}"
}
