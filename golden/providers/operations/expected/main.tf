terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
    null = {
      source  = "hashicorp/null"
      version = ">= 3.0"
    }
    cloudinit = {
      source  = "hashicorp/cloudinit"
      version = "~> 2.0"
    }
  }
}

variable "in_vpc" {
  type    = bool
  default = true
}

variable "labels" {
  default = [{ key = "Team", value = "web", propagate_at_launch = true }]
}

data "aws_region" "here" {}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "app" {
  count      = 3
  vpc_id     = aws_vpc.main.id
  cidr_block = cidrsubnet(aws_vpc.main.cidr_block, 8, count.index)
}

data "aws_subnets" "app" {
  filter {
    name   = "vpc-id"
    values = [aws_vpc.main.id]
  }

  depends_on = [aws_subnet.app]
}

resource "aws_eip" "gateway" {
  domain = var.in_vpc ? "vpc" : null
}

resource "aws_launch_template" "web" {
  name          = "web"
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
  ebs_optimized = true
  user_data     = data.cloudinit_config.boot.rendered

  metadata_options {
    http_tokens            = "required"
    http_protocol_ipv6     = "disabled"
    instance_metadata_tags = "disabled"
  }
}

resource "aws_autoscaling_group" "web" {
  name                = "web"
  min_size            = 0
  max_size            = 0
  vpc_zone_identifier = [aws_subnet.app[0].id]

  dynamic "tag" {
    for_each = var.labels

    content {
      key                 = tag.value.key
      value               = tag.value.value
      propagate_at_launch = tag.value.propagate_at_launch
    }
  }

  launch_template {
    id = aws_launch_template.web.id
  }
}

resource "aws_cloudwatch_event_rule" "nightly" {
  name                = "nightly"
  schedule_expression = "rate(1 day)"
  state               = "DISABLED"
}

data "aws_iam_policy_document" "base" {
  statement {
    sid       = "Read"
    actions   = ["s3:GetObject"]
    resources = ["*"]
  }
}

data "aws_iam_policy_document" "wider" {
  source_policy_documents = [data.aws_iam_policy_document.base.json]
}

resource "aws_security_group" "web" {
  name   = "web"
  vpc_id = aws_vpc.main.id

  ingress = [
    for rule in [
      {
        from_port   = 443
        to_port     = 443
        protocol    = "tcp"
        cidr_blocks = ["10.0.0.0/8"]
      },
      ] : merge(
      { description = "", ipv6_cidr_blocks = [], prefix_list_ids = [], security_groups = [], "self" = false },
      rule,
    )
  ]
}

resource "aws_s3_bucket" "files" {
  bucket = "example-files"
}

resource "aws_s3_object" "folder" {
  bucket = aws_s3_bucket.files.bucket
  key    = "folder/"
}

removed {
  from = aws_s3_bucket_object.folder

  lifecycle {
    destroy = false
  }
}

import {
  to = aws_s3_object.folder
  id = "${aws_s3_bucket.files.bucket}/folder/"
}

resource "terraform_data" "marker" {}

moved {
  from = null_resource.marker
  to   = terraform_data.marker
}

locals {
  unit = [
    for index in range(2) : templatefile("${path.module}/unit.tpl", {
      number = tostring(index)
      public = tostring(var.in_vpc)
    })
  ]
}

locals {
  script = <<-EOT
    #!/bin/sh
    echo "${join(",", local.unit)}" in ${data.aws_region.here.region}, $${HOME}
  EOT
}

data "cloudinit_config" "boot" {
  part {
    filename     = "boot.sh"
    content_type = "text/x-shellscript"
    content      = local.script
  }

  part {
    content = "plain"
  }
}

locals {
  sizes = tomap({ small = "1" })
}

output "all" {
  value = {
    subnets = toset(data.aws_subnets.app.ids)
    in_vpc  = aws_eip.gateway.domain == "vpc"
    policy  = jsondecode(data.aws_iam_policy_document.wider.json)
    sizes   = local.sizes
    hash    = sha256(local.unit[1])
    marker  = terraform_data.marker.id
  }
}
