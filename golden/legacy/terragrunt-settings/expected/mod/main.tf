variable "count_value" {
  type    = string
  default = "1"
}

variable "debug" {
  type = bool
}

variable "tags" {
  type = map(string)
  default = {
    a = "1"
  }
}

output "n" {
  value = "${var.count_value}-${length(var.tags)}-${var.debug ? 1 : 0}"
}
