locals {
  c = [for n in [1] : n]
}
