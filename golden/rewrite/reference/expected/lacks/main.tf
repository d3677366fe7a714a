variable "stage" {}

locals {
  name = var.stage
}
