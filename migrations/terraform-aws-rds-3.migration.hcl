source  = "terraform-aws-modules/rds/aws"
version = "3.0.0"

module "." {
  output "this_db_instance_address" { to = "db_instance_address" }
  output "this_db_instance_arn" { to = "db_instance_arn" }
  output "this_db_instance_availability_zone" { to = "db_instance_availability_zone" }
  output "this_db_instance_ca_cert_identifier" { to = "db_instance_ca_cert_identifier" }
  output "this_db_instance_domain" { to = "db_instance_domain" }
  output "this_db_instance_domain_iam_role_name" { to = "db_instance_domain_iam_role_name" }
  output "this_db_instance_endpoint" { to = "db_instance_endpoint" }
  output "this_db_instance_hosted_zone_id" { to = "db_instance_hosted_zone_id" }
  output "this_db_instance_id" { to = "db_instance_id" }
  output "this_db_instance_name" { to = "db_instance_name" }
  output "this_db_instance_password" { to = "db_instance_password" }
  output "this_db_instance_port" { to = "db_instance_port" }
  output "this_db_instance_resource_id" { to = "db_instance_resource_id" }
  output "this_db_instance_status" { to = "db_instance_status" }
  output "this_db_instance_username" { to = "db_instance_username" }
  output "this_db_option_group_arn" { to = "db_option_group_arn" }
  output "this_db_option_group_id" { to = "db_option_group_id" }
  output "this_db_parameter_group_arn" { to = "db_parameter_group_arn" }
  output "this_db_parameter_group_id" { to = "db_parameter_group_id" }
  output "this_db_subnet_group_arn" { to = "db_subnet_group_arn" }
  output "this_db_subnet_group_id" { to = "db_subnet_group_id" }
  output "this_db_master_password" { to = "db_master_password" }

  report "use_parameter_group_name_prefix" { message = "version 3 has no such variable" }
}

module "modules/db_instance" {
  output "this_db_instance_address" { to = "db_instance_address" }
  output "this_db_instance_arn" { to = "db_instance_arn" }
  output "this_db_instance_availability_zone" { to = "db_instance_availability_zone" }
  output "this_db_instance_ca_cert_identifier" { to = "db_instance_ca_cert_identifier" }
  output "this_db_instance_domain" { to = "db_instance_domain" }
  output "this_db_instance_domain_iam_role_name" { to = "db_instance_domain_iam_role_name" }
  output "this_db_instance_endpoint" { to = "db_instance_endpoint" }
  output "this_db_instance_hosted_zone_id" { to = "db_instance_hosted_zone_id" }
  output "this_db_instance_id" { to = "db_instance_id" }
  output "this_db_instance_master_password" { to = "db_instance_master_password" }
  output "this_db_instance_name" { to = "db_instance_name" }
  output "this_db_instance_port" { to = "db_instance_port" }
  output "this_db_instance_resource_id" { to = "db_instance_resource_id" }
  output "this_db_instance_status" { to = "db_instance_status" }
  output "this_db_instance_username" { to = "db_instance_username" }

  report "iam_partition" { message = "version 3 has no such variable" }
}

module "modules/db_option_group" {
  output "this_db_option_group_arn" { to = "db_option_group_arn" }
  output "this_db_option_group_id" { to = "db_option_group_id" }

  report "identifier" "name_prefix" { message = "version 3 has no such variable" }
}

module "modules/db_parameter_group" {
  output "this_db_parameter_group_arn" { to = "db_parameter_group_arn" }
  output "this_db_parameter_group_id" { to = "db_parameter_group_id" }

  report "identifier" "name_prefix" { message = "version 3 has no such variable" }
}

module "modules/db_subnet_group" {
  output "this_db_subnet_group_arn" { to = "db_subnet_group_arn" }
  output "this_db_subnet_group_id" { to = "db_subnet_group_id" }

  report "identifier" "name_prefix" { message = "version 3 has no such variable" }
}
