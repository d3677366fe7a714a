resource "aws_instance" "plain" {
  root_block_device {
    volume_size = 8
    encrypted   = true
  }

  lifecycle {
    prevent_destroy = true
  }
}

resource "aws_instance" "dynamic" {
  dynamic "root_block_device" {
    for_each = [8]
    content {
      volume_size = root_block_device.value
    }
  }
}

resource "aws_instance" "overridden" {}
