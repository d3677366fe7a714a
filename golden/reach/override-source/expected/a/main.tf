variable "name" { default = "d" }
output "id" { value = var.name }
