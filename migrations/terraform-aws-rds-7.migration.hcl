source  = "terraform-aws-modules/rds/aws"
version = "7.0.0"

module "." {
  report "password" { message = "version 7 has no such variable; use `password_wo` with `password_wo_version`" }

  note "blue_green_update" "db_instance_role_associations" "option_group_timeouts" "options" "parameters" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "restore_to_point_in_time" "s3_import" "timeouts" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  old_default "copy_tags_to_snapshot" { value = false }
}

module "modules/db_instance" {
  remove "password" {
    when      = old == null
    otherwise = "use `password_wo` with `password_wo_version`"
  }

  note "blue_green_update" "restore_to_point_in_time" "s3_import" "timeouts" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  old_default "copy_tags_to_snapshot" { value = false }
}

module "modules/db_option_group" {
  note "options" "timeouts" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }
}

module "modules/db_parameter_group" {
  note "parameters" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }
}
