terraform {
  source = "tfr:///acme/queue/aws?version=1.0.0"
}

inputs = merge(read_terragrunt_config("shared.hcl").inputs, { size = 1, ttl = 5 })
