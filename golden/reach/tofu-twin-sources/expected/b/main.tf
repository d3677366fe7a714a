output "b_id" { value = "b" }
