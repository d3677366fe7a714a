# tflint-ignore: terraform_naming_convention, terraform_typed_variables
variable "ignored_above" {
  default = 1
}

variable "ignored_beside" { # tflint-ignore: terraform_typed_variables
  default = 1
}

# tflint-ignore: terraform_documented_variables
variable "another_rule" {
  type    = number
  default = 1
}
