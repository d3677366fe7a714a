variable "account" {}

locals {
  right_account = var.account == "1" ? true : tobool("wrong account")
  has_digits    = regex("^[0-9]+$", var.account)
  not_empty     = var.account != "" ? null : [][0]
  assert_short  = ["ok"][length(var.account) > 12 ? 1 : 0]
}
