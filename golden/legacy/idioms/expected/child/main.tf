variable "create" {
  type    = bool
  default = true
}

resource "null_resource" "n" {
  count = var.create ? 1 : 0
}
