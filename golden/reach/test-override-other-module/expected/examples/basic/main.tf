module "it" { source = "../.." }
output "id" { value = module.it.id }
