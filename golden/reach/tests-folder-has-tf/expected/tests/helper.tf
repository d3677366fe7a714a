output "seed" { value = 3 }
