variable "ranges" {
  default = { west = "10.1.0.0/16", east = "10.2.0.0/16" }
}

resource "terraform_data" "a" {
  count = length(keys(var.ranges))
  input = [element(keys(var.ranges), count.index), element(values(var.ranges), count.index)]
}
