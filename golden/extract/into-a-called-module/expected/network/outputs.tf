output "vpc_id" {
  value = aws_vpc.this.id
}

output "public_subnet_id" {
  description = "The id of aws_subnet.public"
  value       = aws_subnet.public.id
}
