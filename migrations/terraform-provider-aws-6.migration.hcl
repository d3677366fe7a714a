source  = "hashicorp/aws"
version = "6.0.0"

resource "aws_api_gateway_account" {
  remove "reset_on_delete" {}

  note {
    when    = !can(self.reset_on_delete)
    message = "destroying this resource now resets the account's settings"
  }
}

resource "aws_api_gateway_deployment" {
  remove "canary_settings" {
    when      = false
    otherwise = "move it to the `aws_api_gateway_stage`"
  }

  unset "stage_name" { when = seen(old == "") }

  split "stage_name" "stage_description" {
    to         = "aws_api_gateway_stage"
    import     = "${self.rest_api_id}/${self.stage_name}"
    attributes = ["stage_name", "invoke_url", "execution_arn"]

    link {
      rest_api_id   = self.rest_api_id
      deployment_id = self.id
    }

    rename "stage_description" { to = "description" }
    note { message = "copy the deployment's `variables`, if it has any, to the new stage" }
  }
}

resource "aws_batch_compute_environment" {
  rename "compute_environment_name" { to = "name" }
  rename "compute_environment_name_prefix" { to = "name_prefix" }
}

data "aws_batch_compute_environment" {
  rename "compute_environment_name" { to = "name" }
}

resource "aws_batch_job_queue" {
  to_blocks "compute_environments" {
    to   = "compute_environment_order"
    read = new[*].compute_environment

    content {
      order               = each.key
      compute_environment = each.value
    }
  }
}

resource "aws_cloudfront_key_value_store" {
  attribute "id" { to = "name" }
}

resource "aws_cloudfront_response_headers_policy" {
  unset "etag" {}
}

resource "aws_cognito_user_in_group" {
  attribute "id" { report = "its id is now the pool, the group and the user, joined by commas: check what reads it" }
}

resource "aws_cur_report_definition" {
  default "s3_prefix" { value = "" }
}

resource "aws_db_instance" {
  report "character_set_name" {
    when    = seen(old != null) && (seen(self.replicate_source_db != null) || seen(self.snapshot_identifier != null) || can(self.s3_import) || can(self.restore_to_point_in_time))
    message = "remove it: a replica or a restored instance has the character set of its source"
  }
}

resource "aws_dms_endpoint" {
  remove "s3_settings" {
    when      = false
    otherwise = "use `aws_dms_s3_endpoint`, and import the endpoint as that"
  }
}

resource "aws_dx_gateway_association" {
  rename "vpn_gateway_id" { to = "associated_gateway_id" }
}

resource "aws_ecs_task_definition" {
  remove "inference_accelerator" {
    when      = false
    otherwise = "remove it: Elastic Inference is retired"
  }
}

data "aws_ecs_task_execution" {
  remove "overrides.inference_accelerator_overrides" {
    when      = false
    otherwise = "remove it: Elastic Inference is retired"
  }
}

resource "aws_eip" {
  rename "vpc" {
    to    = "domain"
    value = old ? "vpc" : null
    read  = new == "vpc"
  }
}

resource "aws_eks_addon" {
  default "resolve_conflicts_on_create" {
    when  = can(self.resolve_conflicts)
    value = self.resolve_conflicts == "PRESERVE" ? "NONE" : self.resolve_conflicts
  }

  note "resolve_conflicts" {
    message = "the first plan records the two arguments that take the place of `resolve_conflicts`"
  }

  rename "resolve_conflicts" { to = "resolve_conflicts_on_update" }
}

resource "aws_elasticache_replication_group" {
  default "auth_token_update_strategy" {
    when  = can(self.auth_token) && self.auth_token != null
    value = "ROTATE"
  }

  set "at_rest_encryption_enabled" "auto_minor_version_upgrade" {
    when  = seen(old == "0" || old == "1")
    value = old == "1"
  }
}

resource "aws_elasticache_cluster" {
  set "auto_minor_version_upgrade" {
    when  = seen(old == "0" || old == "1")
    value = old == "1"
  }
}

resource "aws_{lb_target_group,alb_target_group}" {
  set "preserve_client_ip" {
    when  = seen(old == "0" || old == "1")
    value = old == "1"
  }
}

resource "aws_launch_template" {
  remove "elastic_gpu_specifications" "elastic_inference_accelerator" {
    when      = false
    otherwise = "remove it: Elastic Graphics and Elastic Inference are retired"
  }

  set "ebs_optimized" "block_device_mappings.ebs.delete_on_termination" "block_device_mappings.ebs.encrypted" "network_interfaces.associate_carrier_ip_address" "network_interfaces.associate_public_ip_address" "network_interfaces.delete_on_termination" {
    when  = seen(old == "0" || old == "1")
    value = old == "1"
  }
}

resource "aws_mq_broker" {
  set "logs.audit" {
    when  = seen(old == "0" || old == "1")
    value = old == "1"
  }
}

resource "aws_flow_log" {
  rename "log_group_name" {
    when  = refers_to(old, "aws_cloudwatch_log_group.name")
    to    = "log_destination"
    value = beside(old, "arn")
  }

  rename "log_group_name" {
    when  = refers_to(old, "aws_cloudwatch_log_group.id")
    to    = "log_destination"
    value = beside(old, "arn")
  }

  remove "log_group_name" {
    when      = false
    otherwise = "set `log_destination` to the log group's ARN"
  }
}

resource "aws_guardduty_organization_configuration" {
  rename "auto_enable" {
    to    = "auto_enable_organization_members"
    value = old ? "NEW" : "NONE"
    read  = new != "NONE"
  }
}

resource "aws_{instance,spot_instance_request}" {
  rename "cpu_core_count" { to = "cpu_options.core_count" }
  rename "cpu_threads_per_core" { to = "cpu_options.threads_per_core" }
}

resource "aws_instance" {
  attribute "user_data" { report = "it was a hash, and is now the text itself: use `sha1(...)` of it" }
}

resource "aws_lakeformation_opt_in" {
  rename "resource_data.lf_tag.value" {
    to    = "resource_data.lf_tag.values"
    value = [old]
    read  = one(new)
  }
}

resource "aws_{lb_listener,alb_listener}" {
  unset "mutual_authentication.ignore_client_certificate_expiry" "mutual_authentication.trust_store_arn" {
    when = seen(self.mutual_authentication.mode != "verify")
  }
}

resource "aws_networkmanager_core_network" {
  rename "base_policy_region" {
    to    = "base_policy_regions"
    value = [old]
    read  = one(new)
  }
}

resource "aws_opensearch_domain" {
  attribute "kibana_endpoint" { report = "read `dashboard_endpoint`, which has another path" }
}

resource "aws_opsworks_*" {
  report { message = "OpsWorks Stacks is retired: drop it from the state with the old provider, then delete the block" }
}

resource "aws_{simpledb_domain,worklink_fleet,worklink_website_certificate_authority_association}" {
  report {
    message = "the provider no longer supports this service: drop it from the state with the old provider, then delete the block"
  }
}

resource "aws_redshift_cluster" {
  default "encrypted" { value = false }
  default "publicly_accessible" { value = true }
  unset "cluster_public_key" "cluster_revision_number" "endpoint" {}
  unset "logging" { when = seen(self.logging.enable == false) }

  split "logging" {
    to     = "aws_redshift_logging"
    import = self.cluster_identifier
    link { cluster_identifier = self.id }

    remove "logging.enable" { when = old == true }
    rename "logging.bucket_name" { to = "bucket_name" }
    rename "logging.s3_key_prefix" { to = "s3_key_prefix" }
    rename "logging.log_destination_type" { to = "log_destination_type" }
    rename "logging.log_exports" { to = "log_exports" }
  }

  split "snapshot_copy" {
    to     = "aws_redshift_snapshot_copy"
    import = self.cluster_identifier
    link { cluster_identifier = self.id }

    rename "snapshot_copy.destination_region" { to = "destination_region" }
    rename "snapshot_copy.retention_period" { to = "retention_period" }
    rename "snapshot_copy.grant_name" { to = "snapshot_copy_grant_name" }
  }
}

resource "aws_s3_bucket_lifecycle_configuration" {
  default "rule[*].noncurrent_version_transition[*].noncurrent_days" { value = 0 }
}

resource "aws_sagemaker_image_version" {
  attribute "id" { to = "image_name" }
}

resource "aws_sagemaker_notebook_instance" {
  remove "accelerator_types" {
    when      = old == []
    otherwise = "Elastic Inference is retired: choose an `instance_type` with an accelerator"
  }
}

resource "aws_spot_instance_request" {
  remove "block_duration_minutes" {
    when      = old == 0
    otherwise = "remove it: AWS no longer offers Spot blocks"
  }
}

resource "aws_ssm_association" {
  to_blocks "instance_id" {
    to       = "targets"
    for_each = [old]

    content {
      key    = "InstanceIds"
      values = [each.value]
    }
  }
}

resource "aws_wafv2_web_acl" {
  default "rule[*].statement[*].managed_rule_group_statement[*].managed_rule_group_configs[*].aws_managed_rules_bot_control_rule_set[*].enable_machine_learning" {
    value = true
  }
}

data "aws_ami" {
  report "most_recent" {
    when    = !can(self.owners) && !can(self.filter)
    message = "add `owners`, or a `filter` on `owner-id` or `image-id`: the newest image of any owner is now refused"
  }

  note "most_recent" {
    when    = !can(self.owners) && can(self.filter)
    message = "without `owners`, one `filter` must now be on `owner-id` or `image-id`"
  }
}

data "aws_globalaccelerator_accelerator" {
  rename "id" {
    when = true
    to   = "arn"
  }
}

data "aws_{identitystore_group,identitystore_user}" {
  rename "filter" { to = "alternate_identifier.unique_attribute" }
}

data "aws_opensearch_domain" {
  attribute "kibana_endpoint" { report = "read `dashboard_endpoint`, which has another path" }
}

data "aws_{quicksight_data_set,service_discovery_service}" {
  rename "tags_all" { to = "tags" }
}

data "aws_redshift_service_account" {
  report {
    message = "the new version has no such type; name the principal `redshift.amazonaws.com` in the policy instead"
  }
}

resource "aws_cloudformation_stack_set_instance" {
  deprecated = true

  rename "region" { to = "stack_set_instance_region" }
}

resource "aws_config_aggregate_authorization" {
  deprecated = true

  rename "region" { to = "authorized_aws_region" }
}

resource "aws_dx_hosted_connection" {
  deprecated = true

  attribute "region" { to = "connection_region" }
}

resource "aws_servicequotas_template" {
  deprecated = true

  rename "region" { to = "aws_region" }
}

resource "aws_ssmincidents_replication_set" {
  deprecated = true

  rename "region" { to = "regions" }
}

resource "aws_ssoadmin_application" {
  deprecated = true

  attribute "application_arn" { to = "arn" }
}

resource "aws_s3_bucket" {
  deprecated = true

  attribute "region" { to = "bucket_region" }
}

data "aws_s3_bucket" {
  deprecated = true

  attribute "region" { to = "bucket_region" }
}

data "aws_region" {
  deprecated = true

  rename "name" { to = "region" }
}

data "aws_servicequotas_templates" {
  deprecated = true

  rename "region" { to = "aws_region" }
}

data "aws_ssmincidents_replication_set" {
  deprecated = true

  attribute "region" { to = "regions" }
}

data "aws_vpc_endpoint_service" {
  deprecated = true

  attribute "region" { to = "service_region" }
}

data "aws_vpc_peering_connection" {
  deprecated = true

  attribute "region" { to = "requester_region" }
}

provider "aws" {
  remove "endpoints.iotanalytics" "endpoints.iotevents" "endpoints.lookoutmetrics" "endpoints.opsworks" {}
  remove "endpoints.sdb" "endpoints.simpledb" "endpoints.worklink" {}
}

data "aws_ecs_task_definition" {
  attribute "inference_accelerator" { report = "the new version no longer has this attribute: stop reading it" }
}

data "aws_launch_template" {
  attribute "elastic_gpu_specifications" "elastic_inference_accelerator" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}
