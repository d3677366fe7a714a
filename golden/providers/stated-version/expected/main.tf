resource "aws_db_instance" "main" {
  instance_class = "db.t3.micro"
}

output "id" {
  value = aws_db_instance.main.identifier
}

terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.0"
    }
  }
}
