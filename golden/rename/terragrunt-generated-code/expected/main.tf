variable "area" {
  type = string
}
