provider "hub" {
  version = "~> 6.6"
}

provider "github" {
  version = "~> 1.0"
}
