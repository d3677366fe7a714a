data "terraform_remote_state" "old" {
  backend = "local"
  config = {
    path = "${path.module}/../network/terraform.tfstate"
  }
}
