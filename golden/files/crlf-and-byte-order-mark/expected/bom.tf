variable "b" {
  type    = string
  default = "x"
}
