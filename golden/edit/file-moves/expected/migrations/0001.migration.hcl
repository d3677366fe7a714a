resource "acme_server" {
  rename "cores" { to = "cpu.cores" }
  rename "threads" { to = "cpu.threads" }
  rename "backup.days" { to = "backup_days" }
  rename "disk" { to = "volume" }
  rename "volume.gb" { to = "volume.size" }
}
