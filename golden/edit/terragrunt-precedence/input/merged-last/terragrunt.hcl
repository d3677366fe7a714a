terraform {
  source = "tfr:///acme/queue/aws?version=1.0.0"
}

inputs = merge({ size = 1 }, read_terragrunt_config("shared.hcl").inputs)
