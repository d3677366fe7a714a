resource "random_id" "replica" {
  byte_length = 4
}

resource "null_resource" "both_here" {}

resource "null_resource" "both_there" {
  provider = null.west
}
