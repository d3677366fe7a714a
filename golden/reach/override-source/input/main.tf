module "m" {
 source = "./a"
 n = "x"
}
output "o" { value = module.m.id }
