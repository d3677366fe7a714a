variable "b" {
  default = "${"x"}"
}
