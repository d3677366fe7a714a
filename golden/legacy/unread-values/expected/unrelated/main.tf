variable "size" {
  type    = string
  default = "a"
}
