terraform {
  backend "s3" {
    bucket               = "states"
    key                  = "terraform.tfstate"
    workspace_key_prefix = "net"
  }
}
output "net_id" { value = "n-1" }
