variable "size" {
  default = 1
}

output "net_id" {
  value = var.size
}

output "id" {
  description = "Deprecated: renamed to net_id."
  value       = var.size
}
