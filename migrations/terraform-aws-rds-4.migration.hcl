source  = "terraform-aws-modules/rds/aws"
version = "4.0.0"

module "." {
  rename "name" { to = "db_name" }

  remove "final_snapshot_identifier" {
    when      = old == null
    otherwise = "use `final_snapshot_identifier_prefix`"
  }

  old_default "create_db_subnet_group" { value = true }
  old_default "create_random_password" { value = false }
  old_default "option_group_timeouts" { value = { delete = "15m" } }
  old_default "random_password_length" { value = 10 }
  old_default "storage_encrypted" { value = false }
  old_default "timeouts" { value = { create = "40m", update = "80m", delete = "40m" } }
}

module "modules/db_instance" {
  rename "name" { to = "db_name" }

  remove "final_snapshot_identifier" {
    when      = old == null
    otherwise = "use `final_snapshot_identifier_prefix`"
  }

  old_default "storage_encrypted" { value = false }
  old_default "timeouts" { value = { create = "40m", update = "80m", delete = "40m" } }
}

module "modules/db_option_group" {
  old_default "timeouts" { value = { delete = "15m" } }
}
