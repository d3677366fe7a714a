variable "on" {
  type    = bool
  default = true
}

# `false` stands for "not set" in a number.
variable "capacity" {
  type    = string
  default = "0"
}

variable "protected" {
  type    = string
  default = ""
}

variable "extra_tags" {
  type    = list(map(string))
  default = []
}

resource "aws_autoscaling_group" "web" {
  name                  = substr("web-servers", 0, min(8, length("web-servers")))
  force_delete          = var.on ? false : true
  min_size              = length(var.extra_tags) > 0 ? (var.on ? 1 : 0) : 0
  wait_for_elb_capacity = var.capacity
  protect_from_scale_in = contains(["1", "t", "true"], lower(var.protected))

  tags = concat([
    {
      key   = "Name"
      value = "web"
    },
  ], var.extra_tags)
}

resource "aws_subnet" "web" {
  lifecycle {
    ignore_changes = [tags["Cluster"]]
  }
}
