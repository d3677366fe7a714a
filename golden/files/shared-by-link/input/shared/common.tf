variable "region" {
  default = "eu-west-1"
}

variable "size" {}

output "all" {
  value = "${jsonencode([var.region, var.size])}"
}
