source  = "terraform-aws-modules/iam/aws"
version = "6.0.0"

module "modules/iam-account" {
  remove "get_caller_identity" { when = old == true }

  output "caller_identity_account_id" "caller_identity_arn" "caller_identity_user_id" {
    report = "version 6 has no such output"
  }
}

module "modules/iam-assumable-role" {
  report { message = "version 6 has no such submodule; use `modules/iam-role`" }
}

module "modules/iam-assumable-role-with-oidc" {
  report { message = "version 6 has no such submodule; use `modules/iam-role`" }
}

module "modules/iam-assumable-role-with-saml" {
  report { message = "version 6 has no such submodule; use `modules/iam-role`" }
}

module "modules/iam-assumable-roles" {
  report { message = "version 6 has no such submodule; use `modules/iam-role`" }
}

module "modules/iam-assumable-roles-with-saml" {
  report { message = "version 6 has no such submodule; use `modules/iam-role`" }
}

module "modules/iam-eks-role" {
  report { message = "version 6 has no such submodule; use `modules/iam-role-for-service-accounts`" }
}

module "modules/iam-github-oidc-provider" {
  report { message = "version 6 has no such submodule; use `modules/iam-oidc-provider`" }
}

module "modules/iam-github-oidc-role" {
  report { message = "version 6 has no such submodule; use `modules/iam-role`" }
}

module "modules/iam-group-with-assumable-roles-policy" {
  report { message = "version 6 has no such submodule; use `modules/iam-group`" }
}

module "modules/iam-group-with-policies" {
  report { message = "version 6 has no such submodule; use `modules/iam-group`" }
}

module "modules/iam-policy" {
  rename "create_policy" { to = "create" }

  output "description" "path" { report = "version 6 has no such output" }

  old_default "description" { value = "IAM Policy" }
  old_default "path" { value = "/" }
}

module "modules/iam-read-only-policy" {
  remove "additional_policy_json" {
    when      = old == "{}"
    otherwise = "use `source_inline_policy_documents`"
  }

  remove "name_prefix" {
    when      = old == null
    otherwise = "pass the prefix as `name`, with `use_name_prefix = true`"
  }

  output "description" "path" { report = "version 6 has no such output" }

  old_default "description" { value = "IAM Policy" }
  old_default "path" { value = "/" }
}

module "modules/iam-role-for-service-accounts-eks" {
  report { message = "version 6 has no such submodule; use `modules/iam-role-for-service-accounts`" }
}

module "modules/iam-user" {
  rename "create_iam_access_key" { to = "create_access_key" }
  rename "create_iam_user_login_profile" { to = "create_login_profile" }
  rename "iam_access_key_status" { to = "access_key_status" }
  rename "upload_iam_user_ssh_key" { to = "create_ssh_key" }
  rename "create_user" { to = "create" }

  output "iam_access_key_encrypted_secret" { to = "access_key_encrypted_secret" }
  output "iam_access_key_id" { to = "access_key_id" }
  output "iam_access_key_key_fingerprint" { to = "access_key_fingerprint" }
  output "iam_access_key_secret" { to = "access_key_secret" }
  output "iam_access_key_ses_smtp_password_v4" { to = "access_key_ses_smtp_password_v4" }
  output "iam_access_key_status" { to = "access_key_status" }
  output "iam_user_arn" { to = "arn" }
  output "iam_user_login_profile_encrypted_password" { to = "login_profile_encrypted_password" }
  output "iam_user_login_profile_key_fingerprint" { to = "login_profile_key_fingerprint" }
  output "iam_user_name" { to = "name" }
  output "iam_user_ssh_key_fingerprint" { to = "ssh_key_fingerprint" }
  output "iam_user_ssh_key_ssh_public_key_id" { to = "ssh_key_public_key_id" }
  output "iam_user_unique_id" { to = "unique_id" }
  output "iam_access_key_encrypted_ses_smtp_password_v4" { to = "access_key_encrypted_ses_smtp_password_v4" }
  output "iam_user_login_profile_password" { to = "login_profile_password" }

  remove "policy_arns" {
    when      = old == []
    otherwise = "use the `policies` map"
  }

  output "keybase_password_decrypt_command" "keybase_password_pgp_message" "keybase_secret_key_decrypt_command" {
    report = "version 6 has no such output"
  }

  output "keybase_secret_key_pgp_message" "keybase_ses_smtp_password_v4_decrypt_command" {
    report = "version 6 has no such output"
  }

  output "keybase_ses_smtp_password_v4_pgp_message" "pgp_key" "policy_arns" {
    report = "version 6 has no such output"
  }

  old_default "password_length" { value = 20 }
  old_default "path" { value = "/" }
}
