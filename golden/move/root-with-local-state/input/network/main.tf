terraform {
  backend "local" {
    path = "../states/network.tfstate"
  }
}

resource "terraform_data" "key" {
  input = [path.module, file("../keys/deploy.pub")]
}
