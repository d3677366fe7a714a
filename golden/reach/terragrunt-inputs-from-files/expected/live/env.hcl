locals {
  count_of = 3
  label    = "env-${local.count_of}"
}
