source  = "terraform-aws-modules/rds-aurora/aws"
version = "8.0.0"

module "." {
  rename "create_cluster" { to = "create" }

  remove "allowed_cidr_blocks" "allowed_security_groups" {
    when      = old == []
    otherwise = "describe each rule in `security_group_rules`"
  }

  remove "final_snapshot_identifier_prefix" {
    when      = old == "final"
    otherwise = "use `final_snapshot_identifier`"
  }

  remove "random_password_length" {
    when      = old == 10
    otherwise = "let `manage_master_user_password` keep the password in Secrets Manager, or set that to false and pass one"
  }

  report "security_group_egress_rules" {
    message = "version 8 has no such variable; describe each rule in `security_group_rules`"
  }

  old_default "create_db_subnet_group" { value = true }
  old_default "master_username" { value = "root" }

  remove "create_random_password" {
    when      = old == false
    otherwise = "let `manage_master_user_password` keep the password in Secrets Manager, or set that to false and pass one"
  }

  old_default "manage_master_user_password" { value = false }
}
