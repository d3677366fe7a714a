resource "acme_server" "plain" {
  name = "web"
  # Licensed for two.
  cores   = 2
  threads = 1

  backup {
    days = 7
  }

  disk {
    gb = 10
  }

  lifecycle {
    ignore_changes = [cores, disk[0].gb]
  }
}

resource "acme_server" "dynamic" {
  count = 2

  dynamic "backup" {
    for_each = count.index == 0 ? [7] : []

    content {
      days = backup.value
    }
  }

  dynamic "disk" {
    for_each = { data = 10 }

    content {
      name = disk.key
      gb   = disk.value
    }
  }
}

resource "acme_server" "ambiguous" {
  cores = 2

  dynamic "cpu" {
    for_each = []

    content {}
  }
}

resource "acme_server" "overridden" {
  cores = 2
}

locals {
  cores = acme_server.plain.cores
  all   = acme_server.dynamic.*.cores
  days  = acme_server.plain.backup[0].days
  sizes = [for disk in acme_server.plain.disk : disk.gb]
}
