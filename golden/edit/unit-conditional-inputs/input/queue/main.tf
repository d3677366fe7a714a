variable "size" {
  default = 1
}

variable "max" {
  default = 1
}

variable "tags" {
  default = {}
}
