# tfmigrate-ignore-file
output "n" {
  value = "${local.n}"
}
