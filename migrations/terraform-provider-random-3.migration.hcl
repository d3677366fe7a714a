source  = "hashicorp/random"
version = "3.0.0"

resource "random_id" {
  attribute "b64" { to = "b64_url" }
}
