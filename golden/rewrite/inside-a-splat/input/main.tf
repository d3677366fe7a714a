locals {
  of_each = var.rows[*].cells[0]
  text    = "var.rows[0]"
  keyed   = var.rows["0a"]
}
