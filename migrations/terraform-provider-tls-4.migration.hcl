source  = "hashicorp/tls"
version = "4.0.0"

resource "tls_{cert_request,self_signed_cert}" {
  # It is now worked out from the key.
  unset "key_algorithm" {}
}

resource "tls_locally_signed_cert" {
  unset "ca_key_algorithm" {}
}

resource "tls_{cert_request,self_signed_cert}" {
  attribute "private_key_pem" { report = "it was a hash, and is now the key itself: check what reads it" }
}
