variable "range" {}
variable "stage" {}

output "id" {
  value = "${var.stage}-${var.range}"
}
