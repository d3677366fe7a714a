variable "stack" {}

data "terraform_remote_state" "other" {
  backend = "local"
  config  = { path = "${path.root}/../../modules/${var.stack}/terraform.tfstate" }
}

check "is_there" {
  data "terraform_remote_state" "again" {
    backend = "local"
    config  = { path = "../../modules/net/terraform.tfstate" }
  }
  assert {
    condition     = data.terraform_remote_state.again.outputs.id == data.terraform_remote_state.other.outputs.id
    error_message = "The two differ."
  }
}
