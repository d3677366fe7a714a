data "terraform_remote_state" "old" {
  backend = "local"
  config = {
    path = "${path.module}/../stacks/network/terraform.tfstate"
  }
}
