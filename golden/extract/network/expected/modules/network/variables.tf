variable "cidr" {
  description = "The range of the network"
  type        = string
}

variable "environment" {
  type = string
}

variable "tags" {
  type = map(string)
}

variable "availability_zones_names" {
  description = "The names of data.aws_availability_zones.available"
  type        = list(string)
}
