variable "has_nat" {
  type = bool
}

variable "nat_instance_ids" {
  description = "The id of each aws_instance.nat"
  type        = list(string)
}

variable "network_outputs" {
  description = "The outputs of data.terraform_remote_state.network"
  type        = any
}
