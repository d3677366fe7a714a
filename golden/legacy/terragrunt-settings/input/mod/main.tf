variable "count" {
  default = 1
}

variable "debug" {}

variable "tags" {
  default = {
    a = "1"
  }
}

output "n" {
  value = "${var.count}-${length(var.tags)}-${var.debug}"
}
