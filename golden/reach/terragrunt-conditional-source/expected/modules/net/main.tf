output "net_id" { value = "n-1" }

output "id" {
  description = "Deprecated: renamed to net_id."
  value       = "n-1"
}
