resource "aws_security_group" "web" {
  ingress {
    from_port = 80
  }

  ingress {
    from_port   = 443
    description = "TLS"
  }

  dynamic "ingress" {
    for_each = [22]

    content {
      from_port = ingress.value
    }
  }
}

resource "aws_security_group" "empty" {
  lifecycle {
    prevent_destroy = true
  }
}

resource "aws_security_group" "contrary" {
  lifecycle {
    create_before_destroy = false
  }
}
