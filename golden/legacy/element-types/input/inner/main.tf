variable "params" {
  default = []
}

variable "names" {
  type = "list"
}

resource "null_resource" "p" {
  count = "${length(var.params)}"

  triggers {
    name = "${lookup(var.params[count.index], "name")}-${element(var.names, count.index)}"
  }
}
