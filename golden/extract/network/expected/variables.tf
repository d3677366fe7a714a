variable "cidr" {
  description = "The range of the network"
  type        = string
  default     = "10.0.0.0/16"
}

variable "environment" {
  type = string
}
