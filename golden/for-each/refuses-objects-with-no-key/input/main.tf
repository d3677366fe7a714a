resource "terraform_data" "a" {
  count = length([{ name = "x" }])
}
