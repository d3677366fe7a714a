variable "v" {
  type = string
}
output "p" {
  value = var.v
}
