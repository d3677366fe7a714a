variable "stored" {
  default = { a = "x" }
}

variable "printed" {
  default = { a = "x" }
}

resource "terraform_data" "kept" {
  triggers_replace = lookup(var.stored, "b", null)
}

output "printed" {
  value = "<${coalesce(lookup(var.printed, "b", null), "none")}>"
}

module "empty" {
  source = "./child"
  name   = one([])
}

module "named" {
  source = "./child"
  name   = "a"
}
