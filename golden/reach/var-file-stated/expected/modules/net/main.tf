variable "count_of" {
  default = 1
}

output "id" {
  value = var.count_of
}
