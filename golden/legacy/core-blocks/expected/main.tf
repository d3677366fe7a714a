terraform {
  backend "local" {}
}

variable "tags" {
  type = map(string)

  default = {
    a = "1"
  }
}

locals {
  plain = "x"
}

locals {
  repeated = {
    a = "1"
    b = "2"
  }

  labelled = { "inner" = {
    c = "3"
  } }
}

module "child" {
  source = "./child"

  tags = {
    a = "1"
  }
}

resource "null_resource" "n" {
  lifecycle {
    create_before_destroy = true
  }

  connection {
    host = "localhost"
  }

  provisioner "local-exec" {
    command = "true"

    environment = {
      A = "1"
    }
  }
}

output "map" {
  value = {
    a = "1"
  }
}
