terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 4.67"
    }
  }
}

module "team" {
  source   = "./bucket"
  for_each = toset(["red", "blue"])
  team     = each.key
}

resource "aws_s3_bucket" "logs" {
  bucket_prefix = "example-logs-"
  acl           = "log-delivery-write"

  lifecycle_rule {
    id      = "all"
    enabled = true

    abort_incomplete_multipart_upload_days = 3

    expiration {
      days = 90
    }
  }

  lifecycle_rule {
    id      = "old"
    enabled = false
    prefix  = "old/"

    noncurrent_version_expiration {
      days = 30
    }
  }

  lifecycle_rule {
    id      = "tagged"
    enabled = true
    prefix  = "tagged/"
    tags    = { Keep = "no" }

    transition {
      days          = 30
      storage_class = "GLACIER"
    }
  }
}

resource "aws_s3_bucket" "site" {
  count    = 2
  provider = aws.other
  bucket   = "example-site-${count.index}"
  acl      = "private"

  website {
    index_document = "index.html"
    error_document = "error.html"
  }

  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["*"]
  }
}

resource "aws_s3_bucket" "audit" {
  bucket = "example-audit"

  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Deny", Principal = "*", Action = "s3:DeleteBucket", Resource = "arn:aws:s3:::example-audit" }]
  })

  logging {
    target_bucket = aws_s3_bucket.logs.id
    target_prefix = "audit/"
  }

  versioning {
    enabled = true
  }

  replication_configuration {
    role = aws_iam_role.copy.arn

    rules {
      id     = "all"
      status = "Enabled"

      destination {
        bucket        = "arn:aws:s3:::example-red"
        storage_class = "STANDARD"
      }
    }
  }

  server_side_encryption_configuration {
    rule {
      apply_server_side_encryption_by_default {
        sse_algorithm = "AES256"
      }
    }
  }

  dynamic "cors_rule" {
    for_each = ["https://example.com"]

    content {
      allowed_methods = ["GET"]
      allowed_origins = [cors_rule.value]
    }
  }
}

resource "aws_iam_policy" "copy" {
  name   = "copy"
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:*", Resource = "*" }] })
}

resource "aws_iam_role" "copy" {
  name                = "copy"
  managed_policy_arns = [aws_iam_policy.copy.arn]

  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "s3.amazonaws.com" } }]
  })
}

resource "aws_ecs_cluster" "main" {
  name               = "main"
  capacity_providers = ["FARGATE"]
}

output "sites" {
  value = aws_s3_bucket.site[*].website_endpoint
}
