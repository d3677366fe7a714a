resource "aws_db_instance" "main" {
  count = 2
  name  = "orders"
  tags  = { Env = "prod" }

  provisioner "local-exec" {
    command = "echo ${self.name}"
  }

  lifecycle {
    ignore_changes = [name, tags["Env"], password]
  }
}

resource "aws_iam_role" "other" {
  name = "stays"
}

locals {
  first  = aws_db_instance.main[0]
  names  = [local.first.name, aws_iam_role.other.name]
  splat  = aws_db_instance.main[*].name
  looped = [for db in aws_db_instance.main : "${db.name}-${db.tags["Env"]}"]
  hidden = [for aws_db_instance in [{ main = { name = 1 } }] : aws_db_instance.main.name]
}
