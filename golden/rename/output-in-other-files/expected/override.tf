output "replaced" {
  value = upper(module.m.new)
}
