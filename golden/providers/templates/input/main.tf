terraform {
  required_providers {
    template = {
      source  = "hashicorp/template"
      version = "~> 2.2"
    }
  }
}

provider "template" {}

variable "hosts" {
  type = map(string)
}

variable "text" {
  type = string
}

variable "settings" {}

locals {
  motd = "taken"
}

# Shown at each login.
data "template_file" "motd" {
  template = var.text # from the caller
  vars     = var.settings
}

data "template_file" "host" {
  for_each = var.hosts
  template = var.text == "" ? file("a.tpl") : file("b.tpl")

  vars = {
    name = each.key # the short one
    size = length(each.value)
  }
}

output "all" {
  value = [data.template_file.motd.rendered, { for name, host in data.template_file.host : name => host.rendered }]
}
