variable "labels" {}

resource "acme_group" "literal" {
  # Read by the scheduler.
  labels = [
    { key = "a", sticky = true },
    { key = "b" },
  ]

  zone {
    name = "east"
  }

  zone {
    name = "west"
  }
}

resource "acme_group" "computed" {
  labels = var.labels
  size   = 1

  dynamic "zone" {
    for_each = ["east", "west"]

    content {
      name = zone.value
    }
  }
}
