resource "aws_db_instance" "main" {
  instance_class = "db.t3.micro"
}

output "id" {
  value = aws_db_instance.main.id
}
