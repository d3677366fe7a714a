variable "retention" {
  default = 1
}
