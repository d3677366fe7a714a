locals {
  size  = 3
  label = "env-${local.size}"
}
