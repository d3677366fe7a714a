resource "terraform_data" "web" {
  count = 2
}

locals {
  m = { a = 1 }
  l = [{ z = [1, 2] }]

  two_arguments = local.m["a"]
  conditional   = (true ? local.m : {})["a"]
  with_default  = lookup(local.m, "b", 0)
  in_try        = try(lookup(local.m, "b"), 0)
  after_keyword = [for k in ["a"] : k if(true ? local.m : {})[k] > 0]

  index         = terraform_data.web[0].id
  splat         = terraform_data.web[*].id
  counted_pick  = terraform_data.web[0].id
  other_pick    = local.l.*.z[0]
  index_in_each = local.l[*].z[0]
  in_template   = "id-${terraform_data.web[1].id}"
  wraps_around  = element(terraform_data.web[*].id, 5)
  number        = 1.0
}
