provider "aws" {
  region = "us-east-1"
}

provider "aws" {
  alias  = "europe"
  region = "eu-west-1"

  default_tags {
    tags = {
      Region = "eu"
    }
  }
}
