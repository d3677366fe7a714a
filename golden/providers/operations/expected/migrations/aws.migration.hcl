# The kinds of operation that the catalogue has no use for on the services that the mock has.
source  = "hashicorp/aws"
version = "6.0.0"

resource "aws_security_group" {
  to_argument "ingress" {
    value = [
      for rule in old : merge(
        { description = "", ipv6_cidr_blocks = [], prefix_list_ids = [], security_groups = [], "self" = false },
        rule,
      )
    ]
  }
}

resource "aws_s3_bucket_object" {
  change_type {
    to     = "aws_s3_object"
    import = "${self.bucket}/${self.key}"
  }
}
