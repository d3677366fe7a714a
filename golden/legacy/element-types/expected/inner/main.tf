variable "params" {
  type    = list(map(string))
  default = []
}

variable "names" {
  type = list(string)
}

resource "null_resource" "p" {
  count = length(var.params)

  triggers = {
    name = "${var.params[count.index]["name"]}-${element(var.names, count.index)}"
  }
}
