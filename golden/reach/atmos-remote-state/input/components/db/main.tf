module "vpc" {
  source    = "cloudposse/stack-config/yaml//modules/remote-state"
  version   = "1.5.0"
  component = "vpc"
}
output "subnets" { value = module.vpc.outputs.subnet_ids }
