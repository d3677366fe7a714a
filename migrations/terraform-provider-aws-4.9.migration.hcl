source  = "hashicorp/aws"
version = "4.9.0"

resource "aws_s3_bucket" {
  deprecated = true

  # A bucket is private unless it is told otherwise, and a new one takes no ACL at all.
  unset "acl" { when = seen(old == "private") }

  split "acl" {
    to     = "aws_s3_bucket_acl"
    import = "${self.bucket},${self.acl}"
    link { bucket = self.id }

    report "acl" {
      when    = seen(old == null)
      message = "it may be null"
    }
  }

  split "versioning" {
    to     = "aws_s3_bucket_versioning"
    import = self.bucket
    link { bucket = self.id }

    report "versioning.enabled" {
      when    = seen(old != true)
      message = "the code does not tell whether versioning is suspended or was never on"
    }

    note "versioning.enabled" {
      when    = old != true
      message = "if this is false for a bucket that never had versioning, the plan suspends it, which changes nothing else"
    }

    require "versioning.enabled" {}

    rename "versioning.enabled" {
      to    = "versioning.status"
      value = old ? "Enabled" : "Suspended"
    }

    rename "versioning.mfa_delete" {
      to    = "versioning.mfa_delete"
      value = old ? "Enabled" : null
    }

    rename "versioning" { to = "versioning_configuration" }
  }

  split "server_side_encryption_configuration" {
    to     = "aws_s3_bucket_server_side_encryption_configuration"
    import = self.bucket
    link { bucket = self.id }
    rename "server_side_encryption_configuration.rule" { to = "rule" }
  }

  split "logging" {
    to     = "aws_s3_bucket_logging"
    import = self.bucket
    link { bucket = self.id }
    default "logging[*].target_prefix" { value = "" }
    rename "logging.target_bucket" { to = "target_bucket" }
    rename "logging.target_prefix" { to = "target_prefix" }
  }

  split "cors_rule" {
    to     = "aws_s3_bucket_cors_configuration"
    import = self.bucket
    link { bucket = self.id }
  }

  split "policy" {
    to     = "aws_s3_bucket_policy"
    import = self.bucket
    link { bucket = self.id }

    report "policy" {
      when    = seen(old == "" || old == null)
      message = "it may be empty"
    }
  }

  split "acceleration_status" {
    to     = "aws_s3_bucket_accelerate_configuration"
    import = self.bucket
    link { bucket = self.id }

    report "acceleration_status" {
      when    = seen(old != "Enabled")
      message = "it may never have been turned on"
    }

    rename "acceleration_status" { to = "status" }
  }

  split "request_payer" {
    to     = "aws_s3_bucket_request_payment_configuration"
    import = self.bucket
    link { bucket = self.id }

    report "request_payer" {
      when    = seen(old == null)
      message = "it may be null"
    }

    rename "request_payer" { to = "payer" }
  }

  split "website" {
    to         = "aws_s3_bucket_website_configuration"
    import     = self.bucket
    attributes = ["website_domain", "website_endpoint"]
    link { bucket = self.id }

    report "website.redirect_all_requests_to" {
      when    = strcontains(old, "/")
      message = "its address must be taken apart into a host and a protocol"
    }

    report "website.error_document" "website.index_document" {
      when    = seen(old == "" || old == null)
      message = "a document may be left out"
    }

    rename "website.routing_rules" { to = "routing_rules" }
    rename "website.index_document" { to = "index_document.suffix" }
    rename "website.error_document" { to = "error_document.key" }
    rename "website.redirect_all_requests_to" { to = "redirect_all_requests_to.host_name" }
  }

  split "lifecycle_rule" {
    to     = "aws_s3_bucket_lifecycle_configuration"
    import = self.bucket
    link { bucket = self.id }
    require "lifecycle_rule.id" { message = "give each rule the `id` that it has in S3" }
    rename "lifecycle_rule" { to = "rule" }

    rename "rule.enabled" {
      to    = "rule.status"
      value = old ? "Enabled" : "Disabled"
    }

    unset "rule.tags" { when = old == {} }
    rename "rule.tags" { to = "rule.filter.and.tags" }

    rename "rule.prefix" {
      when = can(self.rule.filter)
      to   = "rule.filter.and.prefix"
    }

    rename "rule.prefix" { to = "rule.filter.prefix" }

    default "rule[*].filter.prefix" {
      when  = !can(self.rule.filter.and)
      value = ""
    }

    report "rule.abort_incomplete_multipart_upload_days" "rule.expiration.days" {
      when    = seen(old == 0 || old == null)
      message = "the number of days in a rule may be 0 or null"
    }

    rename "rule.abort_incomplete_multipart_upload_days" { to = "rule.abort_incomplete_multipart_upload.days_after_initiation" }
    rename "rule.noncurrent_version_expiration.days" { to = "rule.noncurrent_version_expiration.noncurrent_days" }
    rename "rule.noncurrent_version_transition.days" { to = "rule.noncurrent_version_transition.noncurrent_days" }
    default "rule[*].noncurrent_version_transition[*].noncurrent_days" { value = 0 }
    set "rule.expiration.date" "rule.transition.date" { value = "${old}T00:00:00Z" }

    # S3 changed this default in 2024, so a bucket may have either value.
    add {
      lifecycle {
        ignore_changes = [transition_default_minimum_object_size]
      }
    }
  }

  split "replication_configuration" {
    to     = "aws_s3_bucket_replication_configuration"
    import = self.bucket
    link { bucket = self.id }

    report "replication_configuration.rules.filter" "replication_configuration.rules.destination.metrics" "replication_configuration.rules.destination.replication_time" "replication_configuration.rules.source_selection_criteria" "replication_configuration.rules.delete_marker_replication_status" {
      message = "the new resource arranges a rule's filters and options differently"
    }

    rename "replication_configuration.role" { to = "role" }
    rename "replication_configuration.rules" { to = "rule" }
    rename "rule.destination.account_id" { to = "rule.destination.account" }
    rename "rule.destination.replica_kms_key_id" { to = "rule.destination.encryption_configuration.replica_kms_key_id" }

    note {
      message = "replication needs versioning: in a new account, make this resource depend on the bucket's"
    }
  }

  note "grant" {
    message = "`grant` is deprecated: move it to an `aws_s3_bucket_acl`, with the owner's grant, and import that"
  }

  note "object_lock_configuration" {
    message = "`object_lock_configuration` is deprecated: use `object_lock_enabled` and `aws_s3_bucket_object_lock_configuration`"
  }
}

resource "aws_s3_bucket_object" {
  deprecated = true

  note {
    message = "this type is deprecated, but an import as `aws_s3_object` would upload the object again, so it stays"
  }
}

data "aws_s3_bucket_object" {
  deprecated = true

  change_type { to = "aws_s3_object" }
}

data "aws_s3_bucket_objects" {
  deprecated = true

  change_type { to = "aws_s3_objects" }
}
