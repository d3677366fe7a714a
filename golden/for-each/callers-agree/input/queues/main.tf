variable "names" {
  type = list(string)
}

resource "terraform_data" "queue" {
  count = length(var.names)
  input = var.names[count.index]
}
