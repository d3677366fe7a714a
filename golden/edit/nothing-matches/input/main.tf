resource "aws_db_instance" "staging" {
  tags = {}
}
