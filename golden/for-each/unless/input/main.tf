variable "ranges" {
  type = map(string)
}

resource "terraform_data" "a" {
  count = terraform.workspace == "dev" ? 0 : length(var.ranges)
  input = values(var.ranges)[count.index]
}
