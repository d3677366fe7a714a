resource "tls_private_key" "k" {
  algorithm = "RSA"
}

output "key" {
  value = "${tls_private_key.k.private_key_pem}"
}
