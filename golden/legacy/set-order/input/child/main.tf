variable "subnets" {
  type = "list"
}

output "first" {
  value = "${element(var.subnets, 0)}"
}
