output "net_id" { value = "n-1" }
