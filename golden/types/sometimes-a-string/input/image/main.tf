variable "build" {
  default = 0
}

output "names" {
  value = ["app-${var.build}", format("next-%d", var.build + 1)]
}
