variable "cidr" {}
variable "env" {}
variable "network" {}

variable "vpc_component" {
  default = "vpc/main"
}

module "vpc" {
  source    = "cloudposse/stack-config/yaml//modules/remote-state"
  component = var.vpc_component
  defaults  = { id = "none" }
}

output "id" {
  value = module.vpc.outputs.id
}
