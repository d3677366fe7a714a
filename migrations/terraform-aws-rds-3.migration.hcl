source  = "terraform-aws-modules/rds/aws"
version = "3.0.0"

rename "output" {
  from = "this_db_instance_address"
  to   = "db_instance_address"
}

rename "output" {
  from = "this_db_instance_arn"
  to   = "db_instance_arn"
}

rename "output" {
  from = "this_db_instance_availability_zone"
  to   = "db_instance_availability_zone"
}

rename "output" {
  from = "this_db_instance_ca_cert_identifier"
  to   = "db_instance_ca_cert_identifier"
}

rename "output" {
  from = "this_db_instance_domain"
  to   = "db_instance_domain"
}

rename "output" {
  from = "this_db_instance_domain_iam_role_name"
  to   = "db_instance_domain_iam_role_name"
}

rename "output" {
  from = "this_db_instance_endpoint"
  to   = "db_instance_endpoint"
}

rename "output" {
  from = "this_db_instance_hosted_zone_id"
  to   = "db_instance_hosted_zone_id"
}

rename "output" {
  from = "this_db_instance_id"
  to   = "db_instance_id"
}

rename "output" {
  from = "this_db_instance_name"
  to   = "db_instance_name"
}

rename "output" {
  from = "this_db_instance_password"
  to   = "db_instance_password"
}

rename "output" {
  from = "this_db_instance_port"
  to   = "db_instance_port"
}

rename "output" {
  from = "this_db_instance_resource_id"
  to   = "db_instance_resource_id"
}

rename "output" {
  from = "this_db_instance_status"
  to   = "db_instance_status"
}

rename "output" {
  from = "this_db_instance_username"
  to   = "db_instance_username"
}

rename "output" {
  from = "this_db_master_password"
  to   = "db_master_password"
}

rename "output" {
  from = "this_db_option_group_arn"
  to   = "db_option_group_arn"
}

rename "output" {
  from = "this_db_option_group_id"
  to   = "db_option_group_id"
}

rename "output" {
  from = "this_db_parameter_group_arn"
  to   = "db_parameter_group_arn"
}

rename "output" {
  from = "this_db_parameter_group_id"
  to   = "db_parameter_group_id"
}

rename "output" {
  from = "this_db_subnet_group_arn"
  to   = "db_subnet_group_arn"
}

rename "output" {
  from = "this_db_subnet_group_id"
  to   = "db_subnet_group_id"
}
