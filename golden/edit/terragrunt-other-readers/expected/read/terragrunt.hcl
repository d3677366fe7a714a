terraform {
  source = "tfr:///acme/queue/aws?version=1.0.0"
}

locals {
  common = { ttl = 1 }
}

inputs = merge(local.common, { timeout = local.common.ttl })
