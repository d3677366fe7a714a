variable "tokens" {
  default   = ["t"]
  sensitive = true
}

resource "terraform_data" "a" {
  count = length(var.tokens)
}
