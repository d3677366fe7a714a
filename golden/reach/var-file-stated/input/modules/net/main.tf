variable "size" {
  default = 1
}

output "id" {
  value = var.size
}
