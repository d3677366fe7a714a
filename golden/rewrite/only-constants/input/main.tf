variable "size" {
  default = "small"
}

locals {
  sizes = { "small" = 1 }
}
