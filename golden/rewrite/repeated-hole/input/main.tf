locals {
  same      = var.a["b"] != null ? "${var.a.b}" : "none"
  different = var.a != null ? var.b : "none"
}
