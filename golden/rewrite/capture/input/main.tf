locals {
  fine     = formatlist("%s-a", var.names)
  captured = [for item in var.specs : formatlist(item, var.names)]
}
