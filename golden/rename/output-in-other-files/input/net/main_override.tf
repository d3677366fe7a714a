output "old" {
  value = "y"
}
