terraform {
  backend "s3" {
    bucket = "state"
    key    = "a.tfstate"
  }
}
output "vpc_id" { value = "n-1" }

output "id" {
  description = "Deprecated: renamed to vpc_id."
  value       = "n-1"
}
