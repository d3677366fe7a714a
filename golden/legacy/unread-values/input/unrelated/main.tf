variable "size" {
  default = "a"
}
