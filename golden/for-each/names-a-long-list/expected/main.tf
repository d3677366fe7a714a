locals {
  a_items = split(",", "x,y")
}

# Three of them.
resource "terraform_data" "a" {
  for_each = toset(local.a_items)
  input    = index(local.a_items, each.value)
}

moved {
  from = terraform_data.a[0]
  to   = terraform_data.a["x"]
}

moved {
  from = terraform_data.a[1]
  to   = terraform_data.a["y"]
}
