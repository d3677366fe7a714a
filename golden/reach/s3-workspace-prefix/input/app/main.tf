data "terraform_remote_state" "db" {
  backend   = "s3"
  workspace = "prod"
  config = {
    bucket               = "states"
    key                  = "terraform.tfstate"
    workspace_key_prefix = "db"
  }
}
output "db" { value = data.terraform_remote_state.db.outputs.id }
