variable "team" {}

resource "aws_instance" "web" {
  ami = "ami-1"
  tags = {
    Owner = var.team
  }

  lifecycle {
    create_before_destroy = true
  }
}
