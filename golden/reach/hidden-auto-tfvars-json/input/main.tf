variable "size" {
  type    = number
  default = 1
}
output "total" { value = var.size }
