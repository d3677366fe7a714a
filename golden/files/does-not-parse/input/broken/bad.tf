output "a" {
  value = upper(var.size
}
