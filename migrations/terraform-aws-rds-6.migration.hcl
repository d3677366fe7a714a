source  = "terraform-aws-modules/rds/aws"
version = "6.0.0"

module "." {
  output "db_instance_id" { to = "db_instance_identifier" }

  remove "random_password_length" {
    when      = old == 16
    otherwise = "let `manage_master_user_password` keep the password in Secrets Manager, or set that to false and pass one"
  }

  output "db_instance_password" {
    report = "version 6 has no such output; let `manage_master_user_password` keep the password in Secrets Manager, or set that to false and pass one"
  }

  remove "create_random_password" {
    when      = old == false
    otherwise = "let `manage_master_user_password` keep the password in Secrets Manager, or set that to false and pass one"
  }

  old_default "manage_master_user_password" { value = false }
}

module "modules/db_instance" {
  output "db_instance_id" { to = "db_instance_identifier" }
  output "db_instance_password" { report = "version 6 has no such output" }

  old_default "manage_master_user_password" { value = false }
}
