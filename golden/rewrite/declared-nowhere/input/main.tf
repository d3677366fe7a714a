variable "env" {}

locals {
  name = var.env
}
