provider "aws" {
  alias = "virginia"
}

provider "google" {
  alias = "east"
}

resource "aws_vpc" "east" {
  provider = aws.virginia
}

resource "google_project" "main" {
  provider = google.east
}

module "site" {
  source = "./site"
  providers = {
    aws          = aws.virginia
    aws.virginia = aws.virginia
  }
}

module "published" {
  source = "acme/site/aws"
  providers = {
    aws.east = aws.virginia
  }
}
