source  = "hashicorp/aws"
version = "5.72.0"

resource "aws_cloudwatch_event_rule" {
  deprecated = true

  rename "is_enabled" {
    to    = "state"
    value = old ? "ENABLED" : "DISABLED"
    read  = new != "DISABLED"
  }
}

resource "aws_iam_role" {
  deprecated = true

  note "inline_policy" {
    message = "`inline_policy` is deprecated: use `aws_iam_role_policy` and `aws_iam_role_policies_exclusive`, and import them"
  }

  split "managed_policy_arns" {
    to     = "aws_iam_role_policy_attachments_exclusive"
    import = self.name
    link { role_name = self.name }

    report "managed_policy_arns" {
      when    = seen(old == null)
      message = "it may be null, which leaves the attachments to others"
    }

    rename "managed_policy_arns" { to = "policy_arns" }
  }
}

data "aws_{lambda_function,lambda_layer_version}" {
  deprecated = true

  attribute "source_code_hash" { to = "code_sha256" }
}
