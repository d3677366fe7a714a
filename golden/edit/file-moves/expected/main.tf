resource "acme_server" "plain" {
  name        = "web"
  backup_days = 7

  volume {
    size = 10
  }

  cpu {
    # Licensed for two.
    cores   = 2
    threads = 1
  }

  lifecycle {
    ignore_changes = [cpu[0].cores, volume[0].size]
  }
}

resource "acme_server" "dynamic" {
  count       = 2
  backup_days = one([for backup in(count.index == 0 ? [7] : []) : backup])

  dynamic "volume" {
    for_each = { data = 10 }

    content {
      name = volume.key
      size = volume.value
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
  cores = acme_server.plain.cpu[0].cores
  all   = acme_server.dynamic.*.cpu.0.cores
  days  = acme_server.plain.backup_days
  sizes = [for disk in acme_server.plain.volume : disk.size]
}
