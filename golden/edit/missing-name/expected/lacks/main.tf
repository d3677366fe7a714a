variable "teams" {}

resource "aws_instance" "web" {}
