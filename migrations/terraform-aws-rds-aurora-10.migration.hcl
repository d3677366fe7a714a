source  = "terraform-aws-modules/rds-aurora/aws"
version = "10.0.0"

module "." {
  rename "db_cluster_db_instance_parameter_group_name" { to = "cluster_db_instance_parameter_group_name" }
  rename "db_cluster_instance_class" { to = "cluster_instance_class" }
  rename "iam_roles" { to = "role_associations" }
  rename "instance_class" { to = "cluster_instance_class" }

  remove "auto_minor_version_upgrade" "ca_cert_identifier" "performance_insights_enabled" {
    when      = old == null
    otherwise = "set it for each of the `instances`"
  }

  remove "performance_insights_kms_key_id" "performance_insights_retention_period" {
    when      = old == null
    otherwise = "set it for each of the `instances`"
  }

  remove "iam_role_force_detach_policies" "iam_role_managed_policy_arns" { when = old == null }

  remove "master_password" {
    when      = old == null
    otherwise = "use `master_password_wo` with `master_password_wo_version`"
  }

  remove "monitoring_interval" {
    when      = old == 0
    otherwise = "set it for each of the `instances`"
  }

  remove "security_group_rules" {
    when      = old == {}
    otherwise = "split the rules into `security_group_ingress_rules` and `security_group_egress_rules`"
  }

  note "cluster_timeouts" "endpoints" "role_associations" "instance_timeouts" "instances" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "restore_to_point_in_time" "s3_import" "scaling_configuration" "serverlessv2_scaling_configuration" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  old_default "copy_tags_to_snapshot" { value = null }
  old_default "preferred_backup_window" { value = "02:00-03:00" }
  old_default "preferred_maintenance_window" { value = "sun:05:00-sun:06:00" }

  remove "publicly_accessible" {
    when      = old != true
    otherwise = "set it for each of the `instances`, or in `shard_group`"
  }

  rename "db_cluster_parameter_group_name" {
    when = self.create_db_cluster_parameter_group == true
    to   = "cluster_parameter_group.name"
  }

  rename "db_cluster_parameter_group_name" { to = "cluster_parameter_group_name" }

  report "db_parameter_group_name" {
    when    = self.create_db_parameter_group != true
    message = "to use a group that exists, set `db_parameter_group_name` for each of the `instances`"
  }

  # Setting `cluster_parameter_group` is what creates it now.
  unset "db_cluster_parameter_group_use_name_prefix" { when = self.create_db_cluster_parameter_group != true }
  unset "db_cluster_parameter_group_description" { when = self.create_db_cluster_parameter_group != true }
  unset "db_cluster_parameter_group_family" { when = self.create_db_cluster_parameter_group != true }
  unset "db_cluster_parameter_group_parameters" { when = self.create_db_cluster_parameter_group != true }

  rename "db_cluster_parameter_group_use_name_prefix" { to = "cluster_parameter_group.use_name_prefix" }
  rename "db_cluster_parameter_group_description" { to = "cluster_parameter_group.description" }
  rename "db_cluster_parameter_group_family" { to = "cluster_parameter_group.family" }
  rename "db_cluster_parameter_group_parameters" { to = "cluster_parameter_group.parameters" }

  remove "create_db_cluster_parameter_group" {
    when      = old != true || can(self.cluster_parameter_group)
    otherwise = "set `cluster_parameter_group` to an object, or to null"
  }

  # Setting `db_parameter_group` is what creates it now.
  unset "db_parameter_group_name" { when = self.create_db_parameter_group != true }
  unset "db_parameter_group_use_name_prefix" { when = self.create_db_parameter_group != true }
  unset "db_parameter_group_description" { when = self.create_db_parameter_group != true }
  unset "db_parameter_group_family" { when = self.create_db_parameter_group != true }
  unset "db_parameter_group_parameters" { when = self.create_db_parameter_group != true }

  rename "db_parameter_group_name" { to = "db_parameter_group.name" }
  rename "db_parameter_group_use_name_prefix" { to = "db_parameter_group.use_name_prefix" }
  rename "db_parameter_group_description" { to = "db_parameter_group.description" }
  rename "db_parameter_group_family" { to = "db_parameter_group.family" }
  rename "db_parameter_group_parameters" { to = "db_parameter_group.parameters" }

  remove "create_db_parameter_group" {
    when      = old != true || can(self.db_parameter_group)
    otherwise = "set `db_parameter_group` to an object, or to null"
  }

  # Setting `cluster_activity_stream` is what creates it now.
  unset "db_cluster_activity_stream_kms_key_id" { when = self.create_db_cluster_activity_stream != true }
  unset "db_cluster_activity_stream_mode" { when = self.create_db_cluster_activity_stream != true }
  unset "engine_native_audit_fields_included" { when = self.create_db_cluster_activity_stream != true }

  rename "db_cluster_activity_stream_kms_key_id" { to = "cluster_activity_stream.kms_key_id" }
  rename "db_cluster_activity_stream_mode" { to = "cluster_activity_stream.mode" }
  rename "engine_native_audit_fields_included" { to = "cluster_activity_stream.include_audit_fields" }

  remove "create_db_cluster_activity_stream" {
    when      = old != true || can(self.cluster_activity_stream)
    otherwise = "set `cluster_activity_stream` to an object, or to null"
  }

  # Setting `shard_group` is what creates it now.
  unset "db_shard_group_identifier" { when = self.create_shard_group != true }
  unset "compute_redundancy" { when = self.create_shard_group != true }
  unset "max_acu" { when = self.create_shard_group != true }
  unset "min_acu" { when = self.create_shard_group != true }
  unset "shard_group_tags" { when = self.create_shard_group != true }
  unset "shard_group_timeouts" { when = self.create_shard_group != true }

  rename "db_shard_group_identifier" { to = "shard_group.identifier" }
  rename "compute_redundancy" { to = "shard_group.compute_redundancy" }
  rename "max_acu" { to = "shard_group.max_acu" }
  rename "min_acu" { to = "shard_group.min_acu" }
  rename "shard_group_tags" { to = "shard_group.tags" }
  rename "shard_group_timeouts" { to = "shard_group.timeouts" }

  remove "create_shard_group" {
    when      = old != true || can(self.shard_group)
    otherwise = "set `shard_group` to an object, or to null"
  }
}

module "modules/dsql" {
  note "timeouts" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }
}
