locals {
  same      = coalesce(var.a["b"], "none")
  different = var.a != null ? var.b : "none"
}
