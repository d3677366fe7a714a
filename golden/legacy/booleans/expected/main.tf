variable "on" {
  type    = bool
  default = true
}

variable "loose" {
  type    = string
  default = "True"
}

variable "flags" {
  type    = list(string)
  default = ["1", "0"]
}

locals {
  off = false

  in_text       = "x${var.on ? 1 : 0}"
  local_in_text = "x${local.off ? 1 : 0}"
  computed      = "x${1 == 1}"
  items         = join(",", var.flags)
  in_map_call   = "x${ { "k" = true }["k"] ? 1 : 0}"
  product       = var.on ? 2 : 0
  difference    = var.on ? 0 : 1
  compared      = var.on
  sign          = signum(var.on ? 1 : 0)
  condition     = var.on ? "a" : "b"
  loose_truth   = contains(["1", "t", "true"], lower(var.loose)) ? "a" : "b"
}

resource "aws_instance" "web" {
  count      = var.on ? 1 : 0
  monitoring = true
  user_data  = "1"
}

module "child" {
  source = "./child"
  debug  = true
}
