variable "users" {
  type = list(object({ name = string, is_admin = bool }))
}

variable "has_users" {
  default = true
}

module "user" {
  source = "./user"
  count  = var.has_users ? length(var.users) : 0

  name = var.users[count.index].name
}

output "ids" {
  value = module.user[*].id
}
