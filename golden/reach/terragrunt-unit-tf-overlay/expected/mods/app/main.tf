variable "replicas" {
  type    = number
  default = 1
}
output "total" { value = var.replicas }
