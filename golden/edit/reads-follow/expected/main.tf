resource "aws_db_instance" "main" {
  count   = 2
  db_name = "orders"
  tags    = { Stage = "prod" }

  provisioner "local-exec" {
    command = "echo ${self.db_name}"
  }

  lifecycle {
    ignore_changes = [db_name, tags["Stage"], password]
  }
}

resource "aws_iam_role" "other" {
  name = "stays"
}

locals {
  first  = aws_db_instance.main[0]
  names  = [local.first.db_name, aws_iam_role.other.name]
  splat  = aws_db_instance.main[*].db_name
  looped = [for db in aws_db_instance.main : "${db.db_name}-${db.tags["Stage"]}"]
  hidden = [for aws_db_instance in [{ main = { name = 1 } }] : aws_db_instance.main.name]
}
