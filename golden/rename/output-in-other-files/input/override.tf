output "replaced" {
  value = upper(module.m.old)
}
