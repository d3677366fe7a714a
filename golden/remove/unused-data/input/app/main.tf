variable "passed_on" {}

module "lib" {
  source  = "../lib"
  used    = 1
  spare   = var.passed_on
  checked = "yes"
}

output "for_others" {
  value = module.lib.read
}
