variable "users" {
  type = list(object({ name = string, is_admin = bool }))
}

variable "has_users" {
  default = true
}

module "user" {
  source   = "./user"
  for_each = { for item in var.users : item.name => item if var.has_users }

  name = each.value.name
}

moved {
  from = module.user[0]
  to   = module.user["zoe"]
}

moved {
  from = module.user[1]
  to   = module.user["al"]
}

output "ids" {
  value = [for item in var.users : module.user[item.name].id if var.has_users]
}
