module "two_parts" {
  source = "github.com/acme/mods?ref=v1.2"
}

module "prefix" {
  source = "github.com/acme/mods//s3?ref=s3-v1.2.0"
}

module "suffix" {
  source = "github.com/acme/mods//queue?depth=1&ref=1.2.0-queue"
}

module "commit" {
  source = "github.com/acme/mods?ref=0123456701234567012345670123456701234567" # tag: v1.2.0
}

module "bare_commit" {
  source = "github.com/acme/mods?ref=0123456"
}
