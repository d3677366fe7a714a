module "m" { source = "./b" }
output "o" { value = module.m.b_id }
