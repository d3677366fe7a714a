output "new" {
  value = "y"
}
