terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 4.67"
    }
    null = {
      source  = "hashicorp/null"
      version = ">= 2.1"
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
  cidr_block         = "10.0.0.0/16"
  enable_classiclink = false
}

resource "aws_subnet" "app" {
  count      = 3
  vpc_id     = aws_vpc.main.id
  cidr_block = cidrsubnet(aws_vpc.main.cidr_block, 8, count.index)
}

data "aws_subnet_ids" "app" {
  vpc_id     = aws_vpc.main.id
  depends_on = [aws_subnet.app]
}

resource "aws_eip" "gateway" {
  vpc = var.in_vpc
}

resource "aws_launch_template" "web" {
  name          = "web"
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
  ebs_optimized = "1"
  user_data     = data.template_cloudinit_config.boot.rendered

  metadata_options {
    http_tokens = "required"
  }
}

resource "aws_autoscaling_group" "web" {
  name                = "web"
  min_size            = 0
  max_size            = 0
  vpc_zone_identifier = [aws_subnet.app[0].id]
  tags                = var.labels

  launch_template {
    id = aws_launch_template.web.id
  }
}

resource "aws_cloudwatch_event_rule" "nightly" {
  name                = "nightly"
  schedule_expression = "rate(1 day)"
  is_enabled          = false
}

data "aws_iam_policy_document" "base" {
  statement {
    sid       = "Read"
    actions   = ["s3:GetObject"]
    resources = ["*"]
  }
}

data "aws_iam_policy_document" "wider" {
  source_json = data.aws_iam_policy_document.base.json
}

resource "aws_security_group" "web" {
  name   = "web"
  vpc_id = aws_vpc.main.id

  ingress {
    from_port   = 443
    to_port     = 443
    protocol    = "tcp"
    cidr_blocks = ["10.0.0.0/8"]
  }
}

resource "aws_s3_bucket" "files" {
  bucket = "example-files"
}

resource "aws_s3_bucket_object" "folder" {
  bucket = aws_s3_bucket.files.bucket
  key    = "folder/"
}

resource "null_resource" "marker" {}

data "template_file" "unit" {
  count    = 2
  template = file("${path.module}/unit.tpl")

  vars = {
    number = count.index
    public = var.in_vpc
  }
}

data "template_file" "script" {
  template = <<-EOT
    #!/bin/sh
    echo "$${units}" in ${data.aws_region.here.name}, $$${HOME}
  EOT

  vars = { units = join(",", data.template_file.unit.*.rendered) }
}

data "template_cloudinit_config" "boot" {
  part {
    filename     = "boot.sh"
    content_type = "text/x-shellscript"
    content      = data.template_file.script.rendered
  }

  part {
    content = "plain"
  }
}

data "null_data_source" "sizes" {
  inputs = { small = 1 }
}

output "all" {
  value = {
    subnets = data.aws_subnet_ids.app.ids
    in_vpc  = aws_eip.gateway.vpc
    policy  = jsondecode(data.aws_iam_policy_document.wider.json)
    sizes   = data.null_data_source.sizes.outputs
    hash    = data.template_file.unit[1].id
    marker  = null_resource.marker.id
  }
}
