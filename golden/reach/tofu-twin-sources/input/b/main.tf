output "id" { value = "b" }
