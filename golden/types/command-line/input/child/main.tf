variable "public" {}

output "is_private" {
  value = var.public == false
}
