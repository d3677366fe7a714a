provider "aws" {
  alias = "east"
}

provider "google" {
  alias = "east"
}

resource "aws_vpc" "east" {
  provider = aws.east
}

resource "google_project" "main" {
  provider = google.east
}

module "site" {
  source = "./site"
  providers = {
    aws      = aws.east
    aws.east = aws.east
  }
}

module "published" {
  source = "acme/site/aws"
  providers = {
    aws.east = aws.east
  }
}
