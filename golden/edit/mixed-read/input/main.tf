resource "aws_db_instance" "main" {
  name = "orders"
}

locals {
  names = [for thing in [aws_db_instance.main, { name = "other" }] : thing.name]
}
