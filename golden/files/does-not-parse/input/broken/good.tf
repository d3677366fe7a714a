variable "size" {
  default = ["a"]
}

output "b" {
  value = "${length(var.size)}"
}
