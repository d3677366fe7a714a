locals {
  ids      = var.servers[*].id
  filtered = [for server in var.servers : server.id if server.up]
  outer    = [for a in var.rows : [for b in a : a.id]]
}
