# Three of them.
resource "terraform_data" "a" {
  count = length(split(",", "x,y"))
  input = count.index
}
