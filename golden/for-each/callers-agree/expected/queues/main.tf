variable "names" {
  type = list(string)
}

resource "terraform_data" "queue" {
  for_each = toset(var.names)
  input    = each.value
}

moved {
  from = terraform_data.queue[0]
  to   = terraform_data.queue["mail"]
}
