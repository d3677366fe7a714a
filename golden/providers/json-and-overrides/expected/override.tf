resource "aws_db_instance" "main" {
  db_name = "b"
}
