variable "range" {
  type    = string
  default = "10.0.0.0/8"
}
output "id" { value = var.range }
