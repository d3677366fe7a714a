resource "aws_s3_bucket" "random" {
  bucket_prefix = "d"

  versioning {
    enabled = true
  }
}
