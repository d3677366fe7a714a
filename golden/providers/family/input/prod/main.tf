provider "aws" {
  region  = "eu-west-1"
  version = "4.67.0"
}

module "network" {
  source = "../modules/network"
}

module "queue" {
  source = "git::https://user:secret@example.com/acme/queue.git?ref=v1.0.0"
}

resource "cloudflare_zone" "this" {}
