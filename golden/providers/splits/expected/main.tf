terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

module "team" {
  source   = "./bucket"
  for_each = toset(["red", "blue"])
  team     = each.key
}

import {
  for_each = toset(["red", "blue"])
  to       = module.team[each.key].aws_s3_bucket_versioning.this[0]
  id       = "example-${each.key}"
}

resource "aws_s3_bucket" "logs" {
  bucket_prefix = "example-logs-"
}

resource "aws_s3_bucket_acl" "logs" {
  bucket = aws_s3_bucket.logs.id
  acl    = "log-delivery-write"
}

resource "aws_s3_bucket_lifecycle_configuration" "logs" {
  bucket = aws_s3_bucket.logs.id

  rule {
    id     = "all"
    status = "Enabled"

    expiration {
      days = 90
    }

    filter {
      prefix = ""
    }

    abort_incomplete_multipart_upload {
      days_after_initiation = 3
    }
  }

  rule {
    id     = "old"
    status = "Disabled"

    noncurrent_version_expiration {
      noncurrent_days = 30
    }

    filter {
      prefix = "old/"
    }
  }

  rule {
    id     = "tagged"
    status = "Enabled"

    transition {
      days          = 30
      storage_class = "GLACIER"
    }

    filter {
      and {
        tags   = { Keep = "no" }
        prefix = "tagged/"
      }
    }
  }

  lifecycle {
    ignore_changes = [transition_default_minimum_object_size]
  }
}

import {
  to = aws_s3_bucket_acl.logs
  id = "${aws_s3_bucket.logs.bucket},log-delivery-write"
}

import {
  to = aws_s3_bucket_lifecycle_configuration.logs
  id = aws_s3_bucket.logs.bucket
}

resource "aws_s3_bucket" "site" {
  count    = 2
  provider = aws.other
  bucket   = "example-site-${count.index}"
}

resource "aws_s3_bucket_cors_configuration" "site" {
  count    = 2
  provider = aws.other

  bucket = aws_s3_bucket.site[count.index].id

  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["*"]
  }
}

resource "aws_s3_bucket_website_configuration" "site" {
  count    = 2
  provider = aws.other

  bucket = aws_s3_bucket.site[count.index].id

  error_document {
    key = "error.html"
  }

  index_document {
    suffix = "index.html"
  }
}

import {
  for_each = [for index in range(2) : index]
  to       = aws_s3_bucket_cors_configuration.site[each.key]
  id       = aws_s3_bucket.site[each.key].bucket
}

import {
  for_each = [for index in range(2) : index]
  to       = aws_s3_bucket_website_configuration.site[each.key]
  id       = aws_s3_bucket.site[each.key].bucket
}

resource "aws_s3_bucket" "audit" {
  bucket = "example-audit"
}

resource "aws_s3_bucket_versioning" "audit" {
  bucket = aws_s3_bucket.audit.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_server_side_encryption_configuration" "audit" {
  bucket = aws_s3_bucket.audit.id

  rule {
    apply_server_side_encryption_by_default {
      sse_algorithm = "AES256"
    }
  }
}

resource "aws_s3_bucket_logging" "audit" {
  bucket        = aws_s3_bucket.audit.id
  target_bucket = aws_s3_bucket.logs.id
  target_prefix = "audit/"
}

resource "aws_s3_bucket_cors_configuration" "audit" {
  count = length(["https://example.com"]) > 0 ? 1 : 0

  bucket = aws_s3_bucket.audit.id

  dynamic "cors_rule" {
    for_each = ["https://example.com"]

    content {
      allowed_methods = ["GET"]
      allowed_origins = [cors_rule.value]
    }
  }
}

resource "aws_s3_bucket_policy" "audit" {
  bucket = aws_s3_bucket.audit.id
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Deny", Principal = "*", Action = "s3:DeleteBucket", Resource = "arn:aws:s3:::example-audit" }]
  })
}

resource "aws_s3_bucket_replication_configuration" "audit" {
  bucket = aws_s3_bucket.audit.id
  role   = aws_iam_role.copy.arn

  rule {
    id     = "all"
    status = "Enabled"

    destination {
      bucket        = "arn:aws:s3:::example-red"
      storage_class = "STANDARD"
    }
  }
}

import {
  to = aws_s3_bucket_versioning.audit
  id = "example-audit"
}

import {
  to = aws_s3_bucket_server_side_encryption_configuration.audit
  id = "example-audit"
}

import {
  to = aws_s3_bucket_logging.audit
  id = "example-audit"
}

import {
  to = aws_s3_bucket_cors_configuration.audit[0]
  id = "example-audit"
}

import {
  to = aws_s3_bucket_policy.audit
  id = "example-audit"
}

import {
  to = aws_s3_bucket_replication_configuration.audit
  id = "example-audit"
}

resource "aws_iam_policy" "copy" {
  name   = "copy"
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:*", Resource = "*" }] })
}

resource "aws_iam_role" "copy" {
  name = "copy"

  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "s3.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy_attachments_exclusive" "copy" {
  role_name   = aws_iam_role.copy.name
  policy_arns = [aws_iam_policy.copy.arn]
}

import {
  to = aws_iam_role_policy_attachments_exclusive.copy
  id = "copy"
}

resource "aws_ecs_cluster" "main" {
  name = "main"
}

resource "aws_ecs_cluster_capacity_providers" "main" {
  cluster_name       = aws_ecs_cluster.main.name
  capacity_providers = ["FARGATE"]
}

import {
  to = aws_ecs_cluster_capacity_providers.main
  id = "main"
}

output "sites" {
  value = aws_s3_bucket_website_configuration.site[*].website_endpoint
}
