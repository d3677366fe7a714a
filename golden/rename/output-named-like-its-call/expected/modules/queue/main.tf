output "main_queue" {
  value = "jobs"
}

output "main_value" {
  value = 1
}
