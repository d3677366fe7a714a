data "terraform_remote_state" "net" {
  backend   = "local"
  workspace = "prod"
  config    = { workspace_dir = "../net/terraform.tfstate.d" }
}
output "net" { value = data.terraform_remote_state.net.outputs.id }
