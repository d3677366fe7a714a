output "nat_eip_public_ips" {
  description = "The public_ip of each aws_eip.nat"
  value       = { for key, instance in aws_eip.nat : key => instance.public_ip }
}
