source  = "terraform-aws-modules/iam/aws"
version = "4.0.0"

module "modules/iam-account" {
  output "this_caller_identity_account_id" { to = "caller_identity_account_id" }
  output "this_caller_identity_arn" { to = "caller_identity_arn" }
  output "this_caller_identity_user_id" { to = "caller_identity_user_id" }

  output "this_iam_account_password_policy_expire_passwords" {
    to = "iam_account_password_policy_expire_passwords"
  }
}

module "modules/iam-assumable-role" {
  output "this_iam_instance_profile_arn" { to = "iam_instance_profile_arn" }
  output "this_iam_instance_profile_name" { to = "iam_instance_profile_name" }
  output "this_iam_instance_profile_path" { to = "iam_instance_profile_path" }
  output "this_iam_role_arn" { to = "iam_role_arn" }
  output "this_iam_role_name" { to = "iam_role_name" }
  output "this_iam_role_path" { to = "iam_role_path" }
  output "this_iam_role_unique_id" { to = "iam_role_unique_id" }
}

module "modules/iam-assumable-role-with-oidc" {
  output "this_iam_role_arn" { to = "iam_role_arn" }
  output "this_iam_role_name" { to = "iam_role_name" }
  output "this_iam_role_path" { to = "iam_role_path" }
  output "this_iam_role_unique_id" { to = "iam_role_unique_id" }
}

module "modules/iam-assumable-role-with-saml" {
  output "this_iam_role_arn" { to = "iam_role_arn" }
  output "this_iam_role_name" { to = "iam_role_name" }
  output "this_iam_role_path" { to = "iam_role_path" }
  output "this_iam_role_unique_id" { to = "iam_role_unique_id" }
}

module "modules/iam-group-with-assumable-roles-policy" {
  output "this_assumable_roles" { to = "assumable_roles" }
  output "this_group_users" { to = "group_users" }
  output "this_policy_arn" { to = "policy_arn" }
}

module "modules/iam-group-with-policies" {
  output "this_group_name" { to = "group_name" }
  output "this_group_users" { to = "group_users" }
}

module "modules/iam-user" {
  output "this_iam_access_key_encrypted_secret" { to = "iam_access_key_encrypted_secret" }
  output "this_iam_access_key_id" { to = "iam_access_key_id" }
  output "this_iam_access_key_key_fingerprint" { to = "iam_access_key_key_fingerprint" }
  output "this_iam_access_key_secret" { to = "iam_access_key_secret" }
  output "this_iam_access_key_ses_smtp_password_v4" { to = "iam_access_key_ses_smtp_password_v4" }
  output "this_iam_access_key_status" { to = "iam_access_key_status" }
  output "this_iam_user_arn" { to = "iam_user_arn" }
  output "this_iam_user_login_profile_encrypted_password" { to = "iam_user_login_profile_encrypted_password" }
  output "this_iam_user_login_profile_key_fingerprint" { to = "iam_user_login_profile_key_fingerprint" }
  output "this_iam_user_name" { to = "iam_user_name" }
  output "this_iam_user_ssh_key_fingerprint" { to = "iam_user_ssh_key_fingerprint" }
  output "this_iam_user_ssh_key_ssh_public_key_id" { to = "iam_user_ssh_key_ssh_public_key_id" }
  output "this_iam_user_unique_id" { to = "iam_user_unique_id" }
}
