variable "subnets" {
  type = list(string)
}

output "first" {
  value = element(var.subnets, 0)
}
