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
locals {
  # from the caller
  motd_rendered = templatestring(var.text, { for name, text in var.settings : name => tostring(text) })
}

locals {
  host = {
    for key, value in var.hosts : key => {
      rendered = templatefile(var.text == "" ? "a.tpl" : "b.tpl", {
        name = key # the short one
        size = tostring(length(value))
      })
    }
  }
}

output "all" {
  value = [local.motd_rendered, { for name, host in local.host : name => host.rendered }]
}
