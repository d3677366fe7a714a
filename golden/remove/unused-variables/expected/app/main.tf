module "lib" {
  source  = "../lib"
  used    = 1
  checked = "yes"
}

output "for_others" {
  value = module.lib.read
}
