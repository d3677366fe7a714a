source  = "terraform-aws-modules/rds-aurora/aws"
version = "6.0.0"

module "." {
  rename "instance_type" { to = "instance_class" }
  rename "password" { to = "master_password" }
  rename "replica_scale_connections" { to = "autoscaling_target_connections" }
  rename "replica_scale_cpu" { to = "autoscaling_target_cpu" }
  rename "replica_scale_enabled" { to = "autoscaling_enabled" }
  rename "replica_scale_in_cooldown" { to = "autoscaling_scale_in_cooldown" }
  rename "replica_scale_max" { to = "autoscaling_max_capacity" }
  rename "replica_scale_min" { to = "autoscaling_min_capacity" }
  rename "replica_scale_out_cooldown" { to = "autoscaling_scale_out_cooldown" }
  rename "username" { to = "master_username" }

  output "rds_cluster_database_name" { to = "cluster_database_name" }
  output "rds_cluster_hosted_zone_id" { to = "cluster_hosted_zone_id" }
  output "rds_cluster_id" { to = "cluster_id" }
  output "rds_cluster_master_password" { to = "cluster_master_password" }
  output "rds_cluster_master_username" { to = "cluster_master_username" }
  output "rds_cluster_port" { to = "cluster_port" }
  output "rds_cluster_reader_endpoint" { to = "cluster_reader_endpoint" }
  output "rds_cluster_resource_id" { to = "cluster_resource_id" }
  output "rds_cluster_arn" { to = "cluster_arn" }
  output "rds_cluster_endpoint" { to = "cluster_endpoint" }
  output "rds_cluster_engine_version" { to = "cluster_engine_version_actual" }

  remove "instance_type_replica" {
    when      = old == null
    otherwise = "describe each instance in the `instances` map, and move its state"
  }

  remove "instances_parameters" {
    when      = old == []
    otherwise = "describe each instance in the `instances` map, and move its state"
  }

  output "rds_cluster_instance_dbi_resource_ids" "rds_cluster_instance_endpoints" "rds_cluster_instance_ids" {
    report = "version 6 has no such output; read the `cluster_instances` map"
  }

  report "iam_roles" { message = "`iam_roles` is now a map; rewrite it, and move the state of each attachment" }

  old_default "apply_immediately" { value = false }
  old_default "auto_minor_version_upgrade" { value = true }
  old_default "backtrack_window" { value = 0 }
  old_default "ca_cert_identifier" { value = "rds-ca-2019" }
  old_default "copy_tags_to_snapshot" { value = false }
  old_default "deletion_protection" { value = false }
  old_default "enable_http_endpoint" { value = false }
  old_default "engine" { value = "aurora" }
  old_default "engine_mode" { value = "provisioned" }
  old_default "engine_version" { value = "5.6.10a" }
  old_default "iam_database_authentication_enabled" { value = false }
  old_default "performance_insights_enabled" { value = false }
  old_default "publicly_accessible" { value = false }
  old_default "autoscaling_max_capacity" { value = 0 }
  old_default "autoscaling_min_capacity" { value = 2 }
  old_default "security_group_description" { value = "Managed by Terraform" }
  old_default "skip_final_snapshot" { value = false }

  remove "replica_count" {
    when      = old == 0
    otherwise = "describe each instance in the `instances` map, and move its state"
  }

  note {
    message = "instances now come from the `instances` map, which is empty by default; describe each, and move its state"
  }
}
