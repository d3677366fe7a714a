mock_provider "aws" {
  alias = "east"
}

run "root" {}

run "child" {
  module {
    source = "./child"
  }
}
