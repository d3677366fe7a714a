terraform {
  source = "../queue"
}

generate "size" {
  path      = "size.auto.tfvars"
  if_exists = "overwrite"
  contents  = <<CODE
size = 2
CODE
}

inputs = { size = 1 }
