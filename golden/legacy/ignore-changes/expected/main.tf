resource "local_file" "prefix" {
  filename       = "a.txt"
  content_base64 = "YQ=="

  lifecycle {
    ignore_changes = [content, content_base64]
  }
}

resource "local_file" "nothing" {
  filename = "b.txt"
  content  = "b"
}

resource "null_resource" "keys" {
  triggers = {
    build    = "1"
    build_id = "2"
    other    = "3"
  }

  lifecycle {
    create_before_destroy = true

    ignore_changes = [
      triggers["build"], # set by CI
      triggers["build_id"],
    ]
  }
}

resource "aws_instance" "nested" {
  ami           = "ami-1"
  instance_type = "t2.micro"

  lifecycle {
    ignore_changes = [root_block_device[0].volume_size, root_block_device[0].volume_type, ebs_block_device, ami]
  }
}

resource "aws_subnet" "keys_out_of_sight" {
  vpc_id     = "vpc-1"
  cidr_block = "10.0.0.0/24"

  lifecycle {
    ignore_changes = [tags["kubernetes.io"]]
  }
}

resource "fastly_service_v1" "no_schema" {
  default_host = "a"
  default_ttl  = "1"

  lifecycle {
    ignore_changes = [default_host, default_ttl]
  }
}

terraform {
  required_version = ">= 0.12.26"

  required_providers {
    fastly = {
      source = "fastly/fastly"
    }
  }
}
