remote_state {
  backend = "s3"
  config = {
    key = "net/terraform.tfstate"
  }
}
