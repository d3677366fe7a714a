variable "n" { default = "d" }
output "id" { value = var.n }
