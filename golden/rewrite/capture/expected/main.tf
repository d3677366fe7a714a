locals {
  fine     = [for item in var.names : format("%s-a", item)]
  captured = [for item in var.specs : formatlist(item, var.names)]
}
