locals {
  key = "elsewhere.tfstate"
}
data "terraform_remote_state" "a" {
  backend = "s3"
  config  = { bucket = "state", key = local.key }
}
output "id" { value = data.terraform_remote_state.a.outputs.id }
