terraform {
  required_providers {
    hub = {
      source  = "registry.terraform.io/Integrations/github"
      version = "~> 5.39.0"
    }
    github = {
      source  = "acme/github"
      version = "~> 1.0"
    }
  }
}
