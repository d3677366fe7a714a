variable "names" {
  default = ["a", "b"]
}

resource "terraform_data" "worker" {
  count = length(var.names)
  input = [for each in [{ value = "p" }] : "${each.value}-${var.names[count.index]}"]
}
