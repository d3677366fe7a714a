variable "net" { type = string }
output "net" { value = var.net }
