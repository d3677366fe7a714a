source  = "hashicorp/http"
version = "3.0.0"

data "http" {
  deprecated = true

  attribute "body" { to = "response_body" }
}

data "http" {
  note { message = "a status other than 200 is no longer an error: check `status_code` in a `postcondition`" }
}
