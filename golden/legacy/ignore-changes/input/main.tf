resource "local_file" "prefix" {
  filename       = "a.txt"
  content_base64 = "YQ=="

  lifecycle {
    ignore_changes = ["content"]
  }
}

resource "local_file" "nothing" {
  filename = "b.txt"
  content  = "b"

  lifecycle {
    ignore_changes = ["file.%", "filename.x"]
  }
}

resource "null_resource" "keys" {
  triggers {
    build    = "1"
    build_id = "2"
    other    = "3"
  }

  lifecycle {
    create_before_destroy = true

    ignore_changes = [
      "triggers.%",
      "triggers.build", # set by CI
    ]
  }
}

resource "aws_instance" "nested" {
  ami           = "ami-1"
  instance_type = "t2.micro"

  lifecycle {
    ignore_changes = ["root_block_device.0.volume", "ebs_block_device.#", "ebs_block_device.2576023345.iops", "ami", "ami"]
  }
}

resource "aws_subnet" "keys_out_of_sight" {
  vpc_id     = "vpc-1"
  cidr_block = "10.0.0.0/24"

  lifecycle {
    ignore_changes = ["tags.kubernetes.io"]
  }
}

resource "fastly_service_v1" "no_schema" {
  default_host = "a"
  default_ttl  = "1"

  lifecycle {
    ignore_changes = ["default"]
  }
}
