source  = "terraform-aws-modules/s3-bucket/aws"
version = "3.0.0"

module "." {
  old_default "acl" { value = "private" }
}

module "modules/object" {
  output "s3_bucket_object_etag" { to = "s3_object_etag" }
  output "s3_bucket_object_id" { to = "s3_object_id" }
  output "s3_bucket_object_version_id" { to = "s3_object_version_id" }

  note { message = "the object is now an `aws_s3_object`; import it, or it is made again" }
}
