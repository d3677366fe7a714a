source  = "hashicorp/null"
version = "3.0.0"

resource "null_resource" {
  change_type {
    to    = "terraform_data"
    moved = true
  }
}
