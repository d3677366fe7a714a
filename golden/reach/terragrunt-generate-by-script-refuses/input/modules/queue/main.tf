variable "region" {
  type = string
}

variable "spare" {
  type = string
}
