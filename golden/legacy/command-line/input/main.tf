variable "debug" {
  default = false
}

variable "public" {
  default = false
}

variable "version" {
  default = "1"
}

output "flags" {
  value = "${var.debug ? "on" : "off"} ${var.public ? "open" : "private"} ${var.version}"
}
