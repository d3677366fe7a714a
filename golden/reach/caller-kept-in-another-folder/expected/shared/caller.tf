module "m" {
  source = "../../modules/m"
  v      = "a"
}
output "z" {
  value = module.m.p
}
