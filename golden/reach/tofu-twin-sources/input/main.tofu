module "m" { source = "./b" }
output "o" { value = module.m.id }
