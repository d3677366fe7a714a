output "vpc_id" {
  description = "The id of aws_vpc.main"
  value       = aws_vpc.main.id
}

output "private_subnet_ids" {
  description = "The id of each aws_subnet.private"
  value       = aws_subnet.private[*].id
}
