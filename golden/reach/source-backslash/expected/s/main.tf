module "m" {
  source = "..\\m"
  v      = "a"
}
output "z" {
  value = module.m.p
}
