resource "aws_db_instance" "named" {
  name = "orders"
}

resource "aws_db_instance" "unnamed" {}

locals {
  name = aws_db_instance.unnamed.name
}
