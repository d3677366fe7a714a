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
