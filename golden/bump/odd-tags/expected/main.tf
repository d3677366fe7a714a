module "two_parts" {
  source = "github.com/acme/mods?ref=v2.1"
}

module "prefix" {
  source = "github.com/acme/mods//s3?ref=s3-v2.1.0"
}

module "suffix" {
  source = "github.com/acme/mods//queue?depth=1&ref=2.1.0-queue"
}

module "commit" {
  source = "github.com/acme/mods?ref=89abcdef89abcdef89abcdef89abcdef89abcdef" # tag: v2.1.0
}

module "bare_commit" {
  source = "github.com/acme/mods?ref=0123456"
}
