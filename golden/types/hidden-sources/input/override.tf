variable "overridden" {
  default = "one"
}
