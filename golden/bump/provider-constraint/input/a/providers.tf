provider "hub" {
  version = "~> 5.0"
}

provider "github" {
  version = "~> 1.0"
}
