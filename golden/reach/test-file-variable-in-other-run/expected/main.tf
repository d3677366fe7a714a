variable "title" { type = string }
output "name" { value = var.title }
