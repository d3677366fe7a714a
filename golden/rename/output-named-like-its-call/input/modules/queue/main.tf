output "queue" {
  value = "jobs"
}

output "value" {
  value = 1
}
