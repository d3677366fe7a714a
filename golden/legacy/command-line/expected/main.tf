variable "debug" {
  type    = string
  default = "0"
}

variable "public" {
  type    = bool
  default = false
}

variable "version_value" {
  type    = string
  default = "1"
}

output "flags" {
  value = "${contains(["1", "t", "true"], lower(var.debug)) ? "on" : "off"} ${var.public ? "open" : "private"} ${var.version_value}"
}
