variable "debug" {
  default = false
}

variable "verbose" {
  default = false
}

variable "hosts" {
  default = 1
}

variable "public" {
  default = false
}

variable "zones" {
  default = ["a"]
}

variable "region" {}

module "child" {
  source = "./child"
  public = var.public
}

output "flags" {
  value = "--debug=${var.debug} --verbose=${var.verbose} --hosts=${var.hosts + 1} ${join(",", var.zones)}"
}
