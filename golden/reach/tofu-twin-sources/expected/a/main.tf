output "id" { value = "a" }
