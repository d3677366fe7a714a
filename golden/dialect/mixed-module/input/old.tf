locals {
  a = 1, b = "${7 / 2}"
}
