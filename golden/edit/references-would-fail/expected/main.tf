resource "terraform_data" "key_is_read" {
  count = 1
  input = { owner = "web", size = 1 }
}

resource "terraform_data" "has_no_count" {}

resource "terraform_data" "key_is_optional" {
  count = 1
  input = { size = 1 }
}

output "all" {
  value = [
    terraform_data.key_is_read[0].input.owner,
    terraform_data.has_no_count.id,
    try(terraform_data.key_is_optional[0].input.owner, null),
  ]
}
