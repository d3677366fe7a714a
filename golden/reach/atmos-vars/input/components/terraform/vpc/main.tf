variable "cidr" {}
variable "stage" {}

output "id" {
  value = "${var.stage}-${var.cidr}"
}
