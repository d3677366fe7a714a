variable "cpu" {
  default = null
}

variable "replicas" {
  type    = number
  default = null
}

resource "acme_service" "this" {
  cpu      = var.cpu
  replicas = var.replicas * 2
}
