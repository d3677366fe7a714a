variable "ranges" {
  type = map(string)
}

resource "terraform_data" "a" {
  for_each = toset(!(terraform.workspace == "dev") ? keys(var.ranges) : [])
  input    = var.ranges[each.value]
}

moved {
  from = terraform_data.a[0]
  to   = terraform_data.a["x"]
}
