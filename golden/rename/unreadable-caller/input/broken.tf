output "id" {
  value = [module.m.old
}
