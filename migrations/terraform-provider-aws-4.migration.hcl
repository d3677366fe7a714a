source  = "hashicorp/aws"
version = "4.0.0"

resource "aws_cloudwatch_event_target" {
  default "ecs_target[*].launch_type" { value = "EC2" }

  set "ecs_target.launch_type" {
    when  = seen(old == "")
    value = null
  }
}

resource "aws_{network_acl,default_network_acl}" {
  set "ingress.cidr_block" "ingress.ipv6_cidr_block" "egress.cidr_block" "egress.ipv6_cidr_block" {
    when  = seen(old == "")
    value = null
  }
}

resource "aws_{route_table,default_route_table}" {
  set "route.cidr_block" "route.ipv6_cidr_block" {
    when  = seen(old == "")
    value = null
  }
}

resource "aws_route" {
  set "destination_cidr_block" "destination_ipv6_cidr_block" {
    when  = seen(old == "")
    value = null
  }
}

resource "aws_{vpc,default_vpc,vpc_ipv6_cidr_block_association}" {
  set "ipv6_cidr_block" {
    when  = seen(old == "")
    value = null
  }
}

resource "aws_instance" {
  set "private_ip" {
    when  = seen(old == "")
    value = null
  }
}

resource "aws_efs_mount_target" {
  set "ip_address" {
    when  = seen(old == "")
    value = null
  }
}

resource "aws_elasticsearch_domain" {
  set "ebs_options.volume_type" {
    when  = seen(old == "")
    value = null
  }
}

resource "aws_batch_compute_environment" {
  unset "compute_resources" { when = seen(self.type == "UNMANAGED") }
}

resource "aws_default_vpc" {
  remove "ipv4_ipam_pool_id" "ipv4_netmask_length" {
    when      = false
    otherwise = "remove it: the default VPC's addresses are fixed"
  }
}

resource "aws_default_vpc_dhcp_options" {
  unset "netbios_name_servers" "netbios_node_type" {}
}

resource "aws_elasticache_global_replication_group" {
  attribute "actual_engine_version" { to = "engine_version_actual" }
}

resource "aws_fsx_ontap_storage_virtual_machine" {
  rename "active_directory_configuration.self_managed_active_directory_configuration.organizational_unit_distinguidshed_name" {
    to = "active_directory_configuration.self_managed_active_directory_configuration.organizational_unit_distinguished_name"
  }
}

resource "aws_secretsmanager_secret_rotation" {
  remove "tags" {}
}

resource "aws_spot_instance_request" {
  rename "instance_interruption_behaviour" { to = "instance_interruption_behavior" }
}

data "aws_cloudwatch_log_group" {
  attribute "arn" { read = "${new}:*" }
}

resource "aws_s3_bucket" {
  deprecated = true

  # A bucket is private unless it is told otherwise, and a new one takes no ACL at all.
  unset "acl" { when = seen(old == "private") }

  split "acl" {
    to     = "aws_s3_bucket_acl"
    import = "${self.bucket},${self.acl}"
    link { bucket = self.id }

    report "acl" {
      when    = seen(old == null)
      message = "it may be null"
    }
  }

  split "versioning" {
    to     = "aws_s3_bucket_versioning"
    import = self.bucket
    link { bucket = self.id }

    report "versioning.enabled" {
      when    = seen(old != true)
      message = "the code does not tell whether versioning is suspended or was never on"
    }

    require "versioning.enabled" {}

    rename "versioning.enabled" {
      to    = "versioning.status"
      value = old ? "Enabled" : "Suspended"
    }

    rename "versioning.mfa_delete" {
      to    = "versioning.mfa_delete"
      value = old ? "Enabled" : null
    }

    rename "versioning" { to = "versioning_configuration" }
  }

  split "server_side_encryption_configuration" {
    to     = "aws_s3_bucket_server_side_encryption_configuration"
    import = self.bucket
    link { bucket = self.id }
    rename "server_side_encryption_configuration.rule" { to = "rule" }
  }

  split "logging" {
    to     = "aws_s3_bucket_logging"
    import = self.bucket
    link { bucket = self.id }
    default "logging[*].target_prefix" { value = "" }
    rename "logging.target_bucket" { to = "target_bucket" }
    rename "logging.target_prefix" { to = "target_prefix" }
  }

  split "cors_rule" {
    to     = "aws_s3_bucket_cors_configuration"
    import = self.bucket
    link { bucket = self.id }
  }

  split "policy" {
    to     = "aws_s3_bucket_policy"
    import = self.bucket
    link { bucket = self.id }

    report "policy" {
      when    = seen(old == "" || old == null)
      message = "it may be empty"
    }
  }

  split "acceleration_status" {
    to     = "aws_s3_bucket_accelerate_configuration"
    import = self.bucket
    link { bucket = self.id }

    report "acceleration_status" {
      when    = seen(old != "Enabled")
      message = "it may never have been turned on"
    }

    rename "acceleration_status" { to = "status" }
  }

  split "request_payer" {
    to     = "aws_s3_bucket_request_payment_configuration"
    import = self.bucket
    link { bucket = self.id }

    report "request_payer" {
      when    = seen(old == null)
      message = "it may be null"
    }

    rename "request_payer" { to = "payer" }
  }

  split "website" {
    to         = "aws_s3_bucket_website_configuration"
    import     = self.bucket
    attributes = ["website_domain", "website_endpoint"]
    link { bucket = self.id }

    report "website.redirect_all_requests_to" {
      when    = strcontains(old, "/")
      message = "its address must be taken apart into a host and a protocol"
    }

    report "website.error_document" "website.index_document" {
      when    = seen(old == "" || old == null)
      message = "a document may be left out"
    }

    rename "website.routing_rules" { to = "routing_rules" }
    rename "website.index_document" { to = "index_document.suffix" }
    rename "website.error_document" { to = "error_document.key" }
    rename "website.redirect_all_requests_to" { to = "redirect_all_requests_to.host_name" }
  }

  split "lifecycle_rule" {
    to     = "aws_s3_bucket_lifecycle_configuration"
    import = self.bucket
    link { bucket = self.id }
    require "lifecycle_rule.id" {}
    rename "lifecycle_rule" { to = "rule" }

    rename "rule.enabled" {
      to    = "rule.status"
      value = old ? "Enabled" : "Disabled"
    }

    unset "rule.tags" { when = old == {} }
    rename "rule.tags" { to = "rule.filter.and.tags" }

    rename "rule.prefix" {
      when = can(self.rule.filter)
      to   = "rule.filter.and.prefix"
    }

    rename "rule.prefix" { to = "rule.filter.prefix" }

    default "rule[*].filter.prefix" {
      when  = !can(self.rule.filter.and)
      value = ""
    }

    report "rule.abort_incomplete_multipart_upload_days" "rule.expiration.days" {
      when    = seen(old == 0 || old == null)
      message = "a number of days may be left out"
    }

    rename "rule.abort_incomplete_multipart_upload_days" { to = "rule.abort_incomplete_multipart_upload.days_after_initiation" }
    rename "rule.noncurrent_version_expiration.days" { to = "rule.noncurrent_version_expiration.noncurrent_days" }
    rename "rule.noncurrent_version_transition.days" { to = "rule.noncurrent_version_transition.noncurrent_days" }
    default "rule[*].noncurrent_version_transition[*].noncurrent_days" { value = 0 }
    set "rule.expiration.date" "rule.transition.date" { value = "${old}T00:00:00Z" }

    # S3 changed this default in 2024, so a bucket may have either value.
    add {
      lifecycle {
        ignore_changes = [transition_default_minimum_object_size]
      }
    }
  }

  split "replication_configuration" {
    to     = "aws_s3_bucket_replication_configuration"
    import = self.bucket
    link { bucket = self.id }

    report "replication_configuration.rules.filter" "replication_configuration.rules.destination.metrics" "replication_configuration.rules.destination.replication_time" "replication_configuration.rules.source_selection_criteria" "replication_configuration.rules.delete_marker_replication_status" {
      message = "the new resource arranges a rule's filters and options differently"
    }

    rename "replication_configuration.role" { to = "role" }
    rename "replication_configuration.rules" { to = "rule" }
    rename "rule.destination.account_id" { to = "rule.destination.account" }
    rename "rule.destination.replica_kms_key_id" { to = "rule.destination.encryption_configuration.replica_kms_key_id" }

    note {
      message = "replication needs versioning: in a new account, make this resource depend on the bucket's"
    }
  }

  note "grant" {
    message = "`grant` is deprecated: move it to an `aws_s3_bucket_acl`, with the owner's grant, and import that"
  }

  note "object_lock_configuration" {
    message = "`object_lock_configuration` is deprecated: use `object_lock_enabled` and `aws_s3_bucket_object_lock_configuration`"
  }
}

resource "aws_s3_bucket_object" {
  deprecated = true

  note {
    message = "this type is deprecated, but an import as `aws_s3_object` would upload the object again, so it stays"
  }
}

data "aws_s3_bucket_object" {
  deprecated = true

  change_type { to = "aws_s3_object" }
}

data "aws_s3_bucket_objects" {
  deprecated = true

  change_type { to = "aws_s3_objects" }
}

provider "aws" {
  remove "endpoints.mobileanalytics" {}
}

data "aws_cognito_user_pools" {
  attribute "arns" { read = toset(new) }
  attribute "ids" { read = toset(new) }
}

data "aws_db_event_categories" {
  attribute "event_categories" { read = toset(new) }
}

data "aws_ebs_volumes" {
  attribute "ids" { read = toset(new) }
}

data "aws_ec2_coip_pools" {
  attribute "pool_ids" { read = toset(new) }
}

data "aws_ec2_local_gateway_route_tables" {
  attribute "ids" { read = toset(new) }
}

data "aws_ec2_local_gateway_virtual_interface_groups" {
  attribute "ids" { read = toset(new) }
  attribute "local_gateway_virtual_interface_ids" { read = toset(new) }
}

data "aws_ec2_local_gateways" {
  attribute "ids" { read = toset(new) }
}

data "aws_ec2_transit_gateway_route_tables" {
  attribute "ids" { read = toset(new) }
}

data "aws_efs_access_points" {
  attribute "arns" { read = toset(new) }
  attribute "ids" { read = toset(new) }
}

data "aws_emr_release_labels" {
  attribute "release_labels" { read = toset(new) }
}

data "aws_network_acls" {
  attribute "ids" { read = toset(new) }
}

data "aws_network_interfaces" {
  attribute "ids" { read = toset(new) }
}

data "aws_route_tables" {
  attribute "ids" { read = toset(new) }
}

data "aws_ssoadmin_instances" {
  attribute "arns" { read = toset(new) }
  attribute "identity_store_ids" { read = toset(new) }
}

data "aws_vpc_peering_connections" {
  attribute "ids" { read = toset(new) }
}

data "aws_vpcs" {
  attribute "ids" { read = toset(new) }
}

resource "aws_{connect_contact_flow,connect_hours_of_operation}" {
  remove "timeouts" {}
}

resource "aws_db_snapshot" {
  remove "timeouts.read" {}
}
