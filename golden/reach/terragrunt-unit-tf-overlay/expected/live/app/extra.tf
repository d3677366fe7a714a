output "double" { value = var.replicas * 2 }
