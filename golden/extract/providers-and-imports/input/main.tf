provider "null" {
  alias = "west"
}

provider "random" {
  alias = "west"
}

resource "random_id" "replica" {
  provider    = random.west
  byte_length = 4
}

resource "null_resource" "both_here" {}

resource "null_resource" "both_there" {
  provider = null.west
}

import {
  provider = random.west
  to       = random_id.replica
  id       = "AAAAAA"
}
