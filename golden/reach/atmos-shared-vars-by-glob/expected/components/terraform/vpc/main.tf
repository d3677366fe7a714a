variable "cidr" {}
variable "env" {}

output "id" {
  value = "${var.env}-${var.cidr}"
}
