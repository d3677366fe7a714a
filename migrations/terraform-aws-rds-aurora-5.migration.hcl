source  = "terraform-aws-modules/rds-aurora/aws"
version = "5.0.0"

module "." {
  output "this_enhanced_monitoring_iam_role_arn" { to = "enhanced_monitoring_iam_role_arn" }
  output "this_enhanced_monitoring_iam_role_name" { to = "enhanced_monitoring_iam_role_name" }
  output "this_enhanced_monitoring_iam_role_unique_id" { to = "enhanced_monitoring_iam_role_unique_id" }
  output "this_rds_cluster_arn" { to = "rds_cluster_arn" }
  output "this_rds_cluster_database_name" { to = "rds_cluster_database_name" }
  output "this_rds_cluster_endpoint" { to = "rds_cluster_endpoint" }
  output "this_rds_cluster_engine_version" { to = "rds_cluster_engine_version" }
  output "this_rds_cluster_hosted_zone_id" { to = "rds_cluster_hosted_zone_id" }
  output "this_rds_cluster_id" { to = "rds_cluster_id" }
  output "this_rds_cluster_instance_endpoints" { to = "rds_cluster_instance_endpoints" }
  output "this_rds_cluster_instance_ids" { to = "rds_cluster_instance_ids" }
  output "this_rds_cluster_master_password" { to = "rds_cluster_master_password" }
  output "this_rds_cluster_master_username" { to = "rds_cluster_master_username" }
  output "this_rds_cluster_port" { to = "rds_cluster_port" }
  output "this_rds_cluster_reader_endpoint" { to = "rds_cluster_reader_endpoint" }
  output "this_rds_cluster_resource_id" { to = "rds_cluster_resource_id" }
  output "this_security_group_id" { to = "security_group_id" }
}
