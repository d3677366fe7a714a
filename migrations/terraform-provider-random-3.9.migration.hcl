source  = "hashicorp/random"
version = "3.9.0"

resource "random_{password,string}" {
  deprecated = true

  rename "number" { to = "numeric" }
}
