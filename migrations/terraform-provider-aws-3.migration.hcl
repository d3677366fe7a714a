source  = "hashicorp/aws"
version = "3.0.0"

provider "aws" {
  rename "endpoints.kinesis_analytics" { to = "endpoints.kinesisanalytics" }
  rename "endpoints.r53" { to = "endpoints.route53" }
}

resource "aws_acm_certificate" {
  # With one name there is one element, so the order of the set cannot differ.
  attribute "domain_validation_options" {
    when = !can(self.subject_alternative_names)
    read = tolist(new)
  }

  note "private_key" {
    message = "the first plan replaces the hashes of this certificate in the state, and changes nothing in AWS"
  }
}

resource "aws_{lb_listener_rule,alb_listener_rule}" {
  rename "condition.values" {
    when = self.condition.field == "host-header"
    to   = "condition.host_header.values"
  }

  rename "condition.values" {
    when = self.condition.field == "path-pattern"
    to   = "condition.path_pattern.values"
  }

  remove "condition.field" {
    when      = !can(self.condition.values)
    otherwise = "use a `host_header` or `path_pattern` block"
  }
}

resource "aws_api_gateway_api_key" {
  remove "stage_key" {
    when      = false
    otherwise = "attach the key to a usage plan, with `aws_api_gateway_usage_plan_key`"
  }
}

resource "aws_{api_gateway_integration,api_gateway_method}" {
  rename "request_parameters_in_json" {
    to    = "request_parameters"
    value = jsondecode(old)
  }
}

resource "aws_{api_gateway_integration_response,api_gateway_method_response}" {
  rename "response_parameters_in_json" {
    to    = "response_parameters"
    value = jsondecode(old)
  }
}

resource "aws_api_gateway_method_settings" {
  require "settings.throttling_burst_limit" "settings.throttling_rate_limit" {
    message = "set it to the limit that the stage has now, or to -1 to turn throttling off"
  }
}

resource "aws_appautoscaling_policy" {
  remove "adjustment_type" "cooldown" "metric_aggregation_type" "min_adjustment_magnitude" "step_adjustment" {
    when      = false
    otherwise = "move it into `step_scaling_policy_configuration`"
  }
}

resource "aws_appautoscaling_scheduled_action" {
  require "scalable_dimension" "schedule" "scalable_target_action" {
    message = "set it to the value that the action has now"
  }
}

resource "aws_appmesh_virtual_node" {
  remove "spec.backends" {
    when      = false
    otherwise = "use a `backend` block for each"
  }

  rename "spec.service_discovery.dns.service_name" { to = "spec.service_discovery.dns.hostname" }
}

resource "aws_appmesh_virtual_router" {
  remove "spec.service_names" {
    when      = false
    otherwise = "use `aws_appmesh_virtual_service`"
  }
}

resource "aws_autoscaling_group" {
  unset "availability_zones" { when = seen(old == []) }

  unset "availability_zones" {
    when = can(self.vpc_zone_identifier) && !seen(self.vpc_zone_identifier == []) && !seen(self.vpc_zone_identifier == null)
  }
}

resource "aws_autoscaling_policy" {
  rename "min_adjustment_step" { to = "min_adjustment_magnitude" }
}

resource "aws_batch_compute_environment" {
  attribute "ecc_cluster_arn" { to = "ecs_cluster_arn" }
}

resource "aws_cloudfront_distribution" {
  attribute "active_trusted_signers" { report = "read `trusted_signers[0]`, which is an object" }
  rename "cache_behavior" { to = "ordered_cache_behavior" }
}

resource "aws_cloudwatch_log_group" {
  attribute "arn" { read = "${new}:*" }
}

resource "aws_codedeploy_app" {
  rename "unique_id" { to = "application_id" }
}

resource "aws_cognito_user_pool" {
  rename "admin_create_user_config.unused_account_validity_days" {
    to = "password_policy.temporary_password_validity_days"
  }
}

resource "aws_dx_gateway_association_proposal" {
  rename "vpn_gateway_id" { to = "associated_gateway_id" }
}

resource "aws_dx_lag" {
  remove "number_of_connections" {
    when      = false
    otherwise = "use `aws_dx_connection` and `aws_dx_connection_association`"
  }
}

resource "aws_ecs_service" {
  rename "placement_strategy" { to = "ordered_placement_strategy" }
}

resource "aws_efs_file_system" {
  remove "reference_name" {
    when      = false
    otherwise = "set `creation_token` to the token that the file system has now"
  }
}

resource "aws_elasticache_cluster" {
  rename "availability_zones" { to = "preferred_availability_zones" }
}

resource "aws_elastictranscoder_preset" {
  default "video.max_frame_rate" {
    when  = can(self.video)
    value = "30"
  }
}

resource "aws_emr_cluster" {
  rename "master_instance_type" { to = "master_instance_group.instance_type" }
  rename "core_instance_type" { to = "core_instance_group.instance_type" }

  remove "core_instance_count" {
    when      = false
    otherwise = "set `core_instance_group.instance_count`, which does not count the master"
  }

  remove "instance_group" {
    when      = false
    otherwise = "use `master_instance_group`, `core_instance_group` and `aws_emr_instance_group`"
  }
}

resource "aws_glue_job" {
  rename "allocated_capacity" { to = "max_capacity" }
}

resource "aws_iam_access_key" {
  attribute "ses_smtp_password" { report = "read `ses_smtp_password_v4`, which is another password, for one region" }
}

resource "aws_iam_instance_profile" {
  rename "roles" {
    to    = "role"
    value = one(old)
    read  = [new]
  }
}

resource "aws_{instance,spot_instance_request}" {
  attribute "network_interface_id" { to = "primary_network_interface_id" }
}

resource "aws_launch_template" {
  default "network_interfaces[*].delete_on_termination" { value = false }
}

resource "aws_msk_cluster" {
  default "encryption_info[*].encryption_in_transit[*].client_broker" { value = "TLS_PLAINTEXT" }
}

resource "aws_network_acl" {
  rename "subnet_id" {
    to    = "subnet_ids"
    value = [old]
    read  = one(new)
  }
}

resource "aws_qldb_ledger" {
  default "permissions_mode" { value = "ALLOW_ALL" }
}

resource "aws_rds_cluster" {
  default "scaling_configuration[*].min_capacity" { value = 2 }
}

resource "aws_redshift_cluster" {
  rename "enable_logging" { to = "logging.enable" }
  rename "bucket_name" { to = "logging.bucket_name" }
  rename "s3_key_prefix" { to = "logging.s3_key_prefix" }
}

resource "aws_route53_zone" {
  rename "vpc_id" { to = "vpc.vpc_id" }
  rename "vpc_region" { to = "vpc.vpc_region" }
  attribute "name" { read = "${new}." }
}

data "aws_route53_zone" {
  attribute "name" { read = "${new}." }
}

resource "aws_route53_resolver_rule" {
  attribute "domain_name" { read = "${new}." }
}

data "aws_route53_resolver_rule" {
  attribute "domain_name" { read = "${new}." }
}

resource "aws_s3_bucket" {
  unset "region" {}
}

resource "aws_spot_fleet_request" {
  note {
    when    = !can(self.valid_until)
    message = "without `valid_until`, a new request no longer ends after 24 hours"
  }
}

resource "aws_ssm_maintenance_window_task" {
  remove "logging_info" "task_parameters" {
    when      = false
    otherwise = "use `task_invocation_parameters`"
  }
}

resource "aws_wafregional_byte_match_set" {
  rename "byte_match_tuple" { to = "byte_match_tuples" }
}

data "aws_availability_zones" {
  rename "blacklisted_names" { to = "exclude_names" }
  rename "blacklisted_zone_ids" { to = "exclude_zone_ids" }
}

data "aws_iam_role" {
  rename "role_name" { to = "name" }
  attribute "role_id" { to = "unique_id" }
  attribute "assume_role_policy_document" { to = "assume_role_policy" }
}

data "aws_lambda_invocation" {
  attribute "result_map" {
    to   = "result"
    read = jsondecode(new)
  }
}

data "aws_region" {
  remove "current" {}
}

resource "aws_fsx_lustre_file_system" {
  attribute "network_interface_ids" { read = toset(new) }
}

data "aws_ec2_instance_type_offerings" {
  attribute "instance_types" { read = toset(new) }
}

resource "aws_{cloudhsm_v2_hsm,dx_hosted_private_virtual_interface,dx_hosted_transit_virtual_interface}" {
  remove "timeouts.update" {}
}

resource "aws_default_security_group" {
  remove "timeouts" {}
}
