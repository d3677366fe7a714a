source  = "hashicorp/aws"
version = "5.0.0"

provider "aws" {
  rename "s3_force_path_style" { to = "s3_use_path_style" }

  rename "shared_credentials_file" {
    to    = "shared_credentials_files"
    value = [old]
  }

  rename "assume_role.duration_seconds" {
    to    = "assume_role.duration"
    value = "${old}s"
  }

  remove "skip_get_ec2_platforms" {}
  remove "endpoints.alexaforbusiness" "endpoints.amplifybackend" "endpoints.amplifyuibuilder" "endpoints.apigatewaymanagementapi" {}
  remove "endpoints.appconfigdata" "endpoints.applicationcostprofiler" "endpoints.applicationdiscovery" "endpoints.applicationdiscoveryservice" {}
  remove "endpoints.augmentedairuntime" "endpoints.backupgateway" "endpoints.billingconductor" "endpoints.braket" {}
  remove "endpoints.chimesdkidentity" "endpoints.chimesdkmeetings" "endpoints.chimesdkmessaging" "endpoints.clouddirectory" {}
  remove "endpoints.cloudsearchdomain" "endpoints.codestar" "endpoints.cognitosync" "endpoints.comprehendmedical" {}
  remove "endpoints.connectcontactlens" "endpoints.connectparticipant" "endpoints.connectwisdomservice" "endpoints.discovery" {}
  remove "endpoints.dynamodbstreams" "endpoints.ebs" "endpoints.ec2instanceconnect" "endpoints.elasticinference" {}
  remove "endpoints.finspacedata" "endpoints.forecast" "endpoints.forecastquery" "endpoints.forecastqueryservice" {}
  remove "endpoints.forecastservice" "endpoints.frauddetector" "endpoints.greengrassv2" "endpoints.health" {}
  remove "endpoints.honeycode" "endpoints.iot1clickdevices" "endpoints.iot1clickdevicesservice" "endpoints.iot1clickprojects" {}
  remove "endpoints.iotdata" "endpoints.iotdataplane" "endpoints.iotdeviceadvisor" "endpoints.ioteventsdata" {}
  remove "endpoints.iotfleethub" "endpoints.iotjobsdata" "endpoints.iotjobsdataplane" "endpoints.iotsecuretunneling" {}
  remove "endpoints.iotsitewise" "endpoints.iotthingsgraph" "endpoints.iottwinmaker" "endpoints.iotwireless" {}
  remove "endpoints.kinesisvideoarchivedmedia" "endpoints.kinesisvideomedia" "endpoints.kinesisvideosignaling" "endpoints.kinesisvideosignalingchannels" {}
  remove "endpoints.lexruntime" "endpoints.lexruntimeservice" "endpoints.lexruntimev2" "endpoints.lexv2runtime" {}
  remove "endpoints.lookoutequipment" "endpoints.lookoutforvision" "endpoints.lookoutvision" "endpoints.machinelearning" {}
  remove "endpoints.macie" "endpoints.managedblockchain" "endpoints.marketplacecatalog" "endpoints.marketplacecommerceanalytics" {}
  remove "endpoints.marketplaceentitlement" "endpoints.marketplaceentitlementservice" "endpoints.marketplacemetering" "endpoints.mediastoredata" {}
  remove "endpoints.mediatailor" "endpoints.meteringmarketplace" "endpoints.mgh" "endpoints.migrationhub" {}
  remove "endpoints.migrationhubconfig" "endpoints.migrationhubrefactorspaces" "endpoints.migrationhubstrategy" "endpoints.migrationhubstrategyrecommendations" {}
  remove "endpoints.mobile" "endpoints.mturk" "endpoints.nimble" "endpoints.nimblestudio" {}
  remove "endpoints.opsworkscm" "endpoints.panorama" "endpoints.personalize" "endpoints.personalizeevents" {}
  remove "endpoints.personalizeruntime" "endpoints.pi" "endpoints.pinpointemail" "endpoints.pinpointsmsvoice" {}
  remove "endpoints.proton" "endpoints.qldbsession" "endpoints.rdsdata" "endpoints.rdsdataservice" {}
  remove "endpoints.robomaker" "endpoints.route53recoverycluster" "endpoints.sagemakera2iruntime" "endpoints.sagemakeredge" {}
  remove "endpoints.sagemakeredgemanager" "endpoints.sagemakerfeaturestoreruntime" "endpoints.sagemakerruntime" "endpoints.savingsplans" {}
  remove "endpoints.sms" "endpoints.snowball" "endpoints.snowdevicemanagement" "endpoints.ssooidc" {}
  remove "endpoints.support" "endpoints.textract" "endpoints.transcribestreaming" "endpoints.transcribestreamingservice" {}
  remove "endpoints.translate" "endpoints.voiceid" "endpoints.wisdom" "endpoints.workdocs" {}
  remove "endpoints.workmail" "endpoints.workmailmessageflow" {}
}

resource "aws_{acmpca_certificate_authority,ec2_client_vpn_endpoint,ec2_client_vpn_network_association}" {
  attribute "status" { report = "stop reading it: the provider waits until the object is ready" }
}

resource "aws_autoscaling_attachment" {
  rename "alb_target_group_arn" { to = "lb_target_group_arn" }
}

resource "aws_autoscaling_group" {
  to_blocks "tags" {
    to = "tag"

    content {
      key                 = each.value.key
      value               = each.value.value
      propagate_at_launch = each.value.propagate_at_launch
    }
  }
}

resource "aws_budgets_budget" {
  to_blocks "cost_filters" {
    to = "cost_filter"

    content {
      name   = each.key
      values = [each.value]
    }
  }
}

resource "aws_ce_anomaly_subscription" {
  remove "threshold" {
    when      = false
    otherwise = "use `threshold_expression`, with the dimension `ANOMALY_TOTAL_IMPACT_ABSOLUTE`"
  }
}

resource "aws_cloud9_environment_ec2" {
  require "image_id" {
    message = "set it to the image that the environment has, and add it to `ignore_changes`, or the environment is replaced"
  }
}

resource "aws_cloudwatch_event_target" {
  default "ecs_target[*].propagate_tags" { value = "TASK_DEFINITION" }
}

resource "aws_connect_hours_of_operation" {
  attribute "hours_of_operation_arn" { to = "arn" }
}

resource "aws_connect_queue" {
  attribute "quick_connect_ids_associated" { to = "quick_connect_ids" }
}

resource "aws_connect_routing_profile" {
  attribute "queue_configs_associated" { to = "queue_configs" }
}

resource "aws_db_instance" {
  rename "name" { to = "db_name" }
  attribute "id" { to = "identifier" }
}

resource "aws_{db_instance,elasticache_cluster}" {
  remove "security_group_names" {
    when      = old == []
    otherwise = "EC2-Classic is retired: use VPC security groups"
  }
}

resource "aws_{db_security_group,elasticache_security_group,redshift_security_group}" {
  report { message = "EC2-Classic is retired: use `aws_security_group`" }
}

resource "aws_{macie_member_account_association,macie_s3_bucket_association}" {
  report { message = "Macie Classic is retired: use the `aws_macie2_` resources" }
}

resource "aws_{vpc,default_vpc}" {
  # ClassicLink is retired, so no value has an effect.
  remove "enable_classiclink" "enable_classiclink_dns_support" {}
}

resource "aws_{vpc_peering_connection,vpc_peering_connection_accepter,vpc_peering_connection_options}" {
  remove "accepter.allow_classic_link_to_remote_vpc" "accepter.allow_vpc_to_remote_classic_link" "requester.allow_classic_link_to_remote_vpc" "requester.allow_vpc_to_remote_classic_link" {}
}

resource "aws_launch_configuration" {
  remove "vpc_classic_link_id" "vpc_classic_link_security_groups" {}
}

resource "aws_dms_endpoint" {
  remove "s3_settings.ignore_headers_row" {}
}

resource "aws_ec2_client_vpn_network_association" {
  remove "security_groups" {
    when      = false
    otherwise = "set `security_group_ids` on the `aws_ec2_client_vpn_endpoint`"
  }
}

resource "aws_ecs_cluster" {
  split "capacity_providers" "default_capacity_provider_strategy" {
    to         = "aws_ecs_cluster_capacity_providers"
    import     = self.name
    attributes = ["capacity_providers", "default_capacity_provider_strategy"]
    link { cluster_name = self.name }
  }
}

resource "aws_elasticache_replication_group" {
  rename "availability_zones" { to = "preferred_cache_cluster_azs" }
  rename "number_cache_clusters" { to = "num_cache_clusters" }
  rename "replication_group_description" { to = "description" }
  rename "cluster_mode.num_node_groups" { to = "num_node_groups" }
  rename "cluster_mode.replicas_per_node_group" { to = "replicas_per_node_group" }
}

resource "aws_iam_role" {
  attribute "role_last_used" { report = "read it from `data \"aws_iam_role\"`" }
}

resource "aws_kinesis_firehose_delivery_stream" {
  rename "extended_s3_configuration.buffer_interval" { to = "extended_s3_configuration.buffering_interval" }
  rename "extended_s3_configuration.buffer_size" { to = "extended_s3_configuration.buffering_size" }

  rename "extended_s3_configuration.s3_backup_configuration.buffer_interval" {
    to = "extended_s3_configuration.s3_backup_configuration.buffering_interval"
  }

  rename "extended_s3_configuration.s3_backup_configuration.buffer_size" {
    to = "extended_s3_configuration.s3_backup_configuration.buffering_size"
  }

  rename "redshift_configuration.s3_backup_configuration.buffer_interval" {
    to = "redshift_configuration.s3_backup_configuration.buffering_interval"
  }

  rename "redshift_configuration.s3_backup_configuration.buffer_size" {
    to = "redshift_configuration.s3_backup_configuration.buffering_size"
  }

  rename "s3_configuration.buffer_interval" { to = "s3_configuration.buffering_interval" }
  rename "s3_configuration.buffer_size" { to = "s3_configuration.buffering_size" }

  rename "s3_configuration" {
    when = can(self.elasticsearch_configuration)
    to   = "elasticsearch_configuration.s3_configuration"
  }

  rename "s3_configuration" {
    when = can(self.opensearch_configuration)
    to   = "opensearch_configuration.s3_configuration"
  }

  rename "s3_configuration" {
    when = can(self.redshift_configuration)
    to   = "redshift_configuration.s3_configuration"
  }

  rename "s3_configuration" {
    when = can(self.splunk_configuration)
    to   = "splunk_configuration.s3_configuration"
  }

  rename "s3_configuration" {
    when = can(self.http_endpoint_configuration)
    to   = "http_endpoint_configuration.s3_configuration"
  }

  remove "s3_configuration" {
    when      = false
    otherwise = "use `extended_s3_configuration`, with `destination = \"extended_s3\"`; that replaces the stream unless it is imported again"
  }
}

resource "aws_launch_template" {
  default "metadata_options[*].http_protocol_ipv6" { value = "disabled" }
  default "metadata_options[*].instance_metadata_tags" { value = "disabled" }
}

resource "aws_lightsail_instance" {
  attribute "ipv6_address" {
    to   = "ipv6_addresses"
    read = try(new[0], "")
  }
}

resource "aws_medialive_channel" {
  rename "input_attachments.input_settings.audio_selector.selector_settings.audio_track_selection.track" {
    to = "input_attachments.input_settings.audio_selector.selector_settings.audio_track_selection.tracks"
  }

  remove "input_attachments.input_settings.caption_selector.selector_settings.embedded_source_settings.source_608_track_number" {}

  remove "input_attachments.input_settings.caption_selector.selector_settings.dvb_tdt_settings" {
    when      = false
    otherwise = "use `dvb_sub_source_settings`"
  }
}

resource "aws_medialive_multiplex_program" {
  rename "multiplex_program_settings.video_settings.statemux_settings" {
    to = "multiplex_program_settings.video_settings.statmux_settings"
  }
}

resource "aws_msk_cluster" {
  rename "broker_node_group_info.ebs_volume_size" {
    to = "broker_node_group_info.storage_info.ebs_storage_info.volume_size"
  }
}

resource "aws_networkmanager_core_network" {
  split "policy_document" {
    to     = "aws_networkmanager_core_network_policy_attachment"
    import = self.id
    link { core_network_id = self.id }
  }
}

resource "aws_opensearch_domain" {
  default "engine_version" { value = "OpenSearch_1.1" }
}

resource "aws_{rds_cluster,rds_cluster_instance}" {
  default "engine" { value = "aurora" }
}

resource "aws_{rds_cluster,docdb_cluster,neptune_cluster}" {
  note "snapshot_identifier" { message = "a change of `snapshot_identifier` now replaces the cluster" }
}

resource "aws_redshift_cluster" {
  remove "cluster_security_groups" {
    when      = old == []
    otherwise = "EC2-Classic is retired: use `vpc_security_group_ids`"
  }
}

resource "aws_route" {
  rename "instance_id" {
    when  = refers_to(old, "aws_instance.id")
    to    = "network_interface_id"
    value = beside(old, "primary_network_interface_id")
  }

  report "instance_id" { message = "set `network_interface_id` to the instance's `primary_network_interface_id`" }
}

resource "aws_route_table" {
  rename "route.instance_id" {
    when  = refers_to(old, "aws_instance.id")
    to    = "route.network_interface_id"
    value = beside(old, "primary_network_interface_id")
  }

  remove "route.instance_id" {
    when      = old == ""
    otherwise = "set `network_interface_id` to the instance's `primary_network_interface_id`"
  }
}

resource "aws_secretsmanager_secret" {
  attribute "rotation_enabled" { report = "read it from `aws_secretsmanager_secret_rotation`" }

  split "rotation_lambda_arn" "rotation_rules" {
    to     = "aws_secretsmanager_secret_rotation"
    import = self.arn
    link { secret_id = self.id }
  }
}

resource "aws_wafv2_web_acl" {
  rename "rule.statement.managed_rule_group_statement.excluded_rule" { to = "rule.statement.managed_rule_group_statement.rule_action_override" }
  rename "rule.statement.rule_group_reference_statement.excluded_rule" { to = "rule.statement.rule_group_reference_statement.rule_action_override" }

  add "rule.statement.managed_rule_group_statement.rule_action_override" {
    when = !can(self.rule.statement.managed_rule_group_statement.rule_action_override.action_to_use)

    action_to_use {
      count {}
    }
  }
}

resource "aws_wafv2_web_acl_logging_configuration" {
  remove "redacted_fields.all_query_arguments" "redacted_fields.body" "redacted_fields.single_query_argument" {
    when      = false
    otherwise = "remove the `redacted_fields` block: WAF cannot redact this field"
  }
}

data "aws_iam_policy_document" {
  rename "source_json" {
    to    = "source_policy_documents"
    value = [old]
  }

  rename "override_json" {
    to    = "override_policy_documents"
    value = [old]
  }
}

data "aws_db_instance" {
  attribute "db_security_groups" { report = "EC2-Classic is retired: read `vpc_security_groups`" }
}

data "aws_dms_replication_instance" {
  attribute "allow_major_version_upgrade" "apply_immediately" { report = "stop reading it: AWS does not keep it" }
}

data "aws_secretsmanager_secret" {
  attribute "rotation_enabled" "rotation_lambda_arn" "rotation_rules" {
    report = "read it from `data \"aws_secretsmanager_secret_rotation\"`"
  }
}

data "aws_vpc_ipam_pools" {
  attribute "ipam_pools.ipam_pool_id" { to = "ipam_pools.id" }
}

data "aws_subnet_ids" {
  attribute "ids" { read = toset(new) }
  attribute "id" { report = "it was the VPC's id: use that" }

  change_type {
    to = "aws_subnets"

    to_blocks "vpc_id" {
      to       = "filter"
      for_each = [old]

      content {
        name   = "vpc-id"
        values = [each.value]
      }
    }
  }
}

data "aws_connect_hours_of_operation" {
  attribute "hours_of_operation_arn" { to = "arn" }
}

data "aws_elasticache_cluster" {
  attribute "security_group_names" { report = "the new version no longer has this attribute: stop reading it" }
}

data "aws_elasticache_replication_group" {
  attribute "number_cache_clusters" { to = "num_cache_clusters" }
  attribute "replication_group_description" { to = "description" }
}

data "aws_launch_configuration" {
  attribute "vpc_classic_link_id" "vpc_classic_link_security_groups" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "aws_redshift_cluster" {
  attribute "cluster_security_groups" { report = "the new version no longer has this attribute: stop reading it" }
}

resource "aws_{alb_listener,lb_listener}" {
  remove "timeouts.read" {}
}

resource "aws_{dms_replication_subnet_group,sesv2_dedicated_ip_pool}" {
  remove "timeouts" {}
}
