variable "cidr" {}
variable "stage" {}

output "vpc_id" {
  value = "${var.stage}-${var.cidr}"
}

output "id" {
  description = "Deprecated: renamed to vpc_id."
  value       = "${var.stage}-${var.cidr}"
}
