variable "labels" {}

resource "acme_group" "literal" {
  # Read by the scheduler.
  label {
    key    = "a"
    sticky = true
  }

  label {
    key = "b"
  }

  zones = ["east", "west"]
}

resource "acme_group" "computed" {
  size = 1

  zones = [for zone in ["east", "west"] : zone]

  dynamic "label" {
    for_each = var.labels

    content {
      key    = label.value.key
      sticky = try(label.value.sticky, null)
    }
  }
}
