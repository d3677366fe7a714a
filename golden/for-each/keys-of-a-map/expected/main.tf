variable "ranges" {
  default = { west = "10.1.0.0/16", east = "10.2.0.0/16" }
}

resource "terraform_data" "a" {
  for_each = toset(keys(var.ranges))
  input    = [each.value, var.ranges[each.value]]
}

moved {
  from = terraform_data.a[0]
  to   = terraform_data.a["east"]
}

moved {
  from = terraform_data.a[1]
  to   = terraform_data.a["west"]
}
