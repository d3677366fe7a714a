output "private_ids" { value = ["a"] }

output "subnet_ids" {
  description = "Deprecated: renamed to private_ids."
  value       = ["a"]
}
