source  = "hashicorp/local"
version = "2.0.0"

resource "local_file" {
  deprecated = true

  note "sensitive_content" {
    message = "`sensitive_content` is deprecated, but `local_sensitive_file` would write the file again, so it stays"
  }
}
