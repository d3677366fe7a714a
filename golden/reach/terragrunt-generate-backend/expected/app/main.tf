data "terraform_remote_state" "net" {
  backend = "local"
  config  = { path = "../states/net.tfstate" }
}
output "net" { value = data.terraform_remote_state.net.outputs.net_id }
