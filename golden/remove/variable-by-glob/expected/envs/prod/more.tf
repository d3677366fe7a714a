output "b" { value = var.bucket }
