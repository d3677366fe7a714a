source  = "terraform-aws-modules/s3-bucket/aws"
version = "2.0.0"

module "." {
  output "this_s3_bucket_arn" { to = "s3_bucket_arn" }
  output "this_s3_bucket_bucket_domain_name" { to = "s3_bucket_bucket_domain_name" }
  output "this_s3_bucket_bucket_regional_domain_name" { to = "s3_bucket_bucket_regional_domain_name" }
  output "this_s3_bucket_hosted_zone_id" { to = "s3_bucket_hosted_zone_id" }
  output "this_s3_bucket_id" { to = "s3_bucket_id" }
  output "this_s3_bucket_region" { to = "s3_bucket_region" }
  output "this_s3_bucket_website_domain" { to = "s3_bucket_website_domain" }
  output "this_s3_bucket_website_endpoint" { to = "s3_bucket_website_endpoint" }

  report "region" { message = "version 2 has no such variable" }
}

module "modules/notification" {
  output "this_s3_bucket_notification_id" { to = "s3_bucket_notification_id" }
}

module "modules/object" {
  output "this_s3_bucket_object_etag" { to = "s3_bucket_object_etag" }
  output "this_s3_bucket_object_id" { to = "s3_bucket_object_id" }
  output "this_s3_bucket_object_version_id" { to = "s3_bucket_object_version_id" }
}
