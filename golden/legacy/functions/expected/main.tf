variable "s" {
  type = string
}

variable "l" {
  type    = any
  default = []
}

variable "ports" {
  type    = list(string)
  default = [80]
}

locals {
  list_call     = ["a", var.s]
  empty_list    = []
  no_splice     = [var.l]
  map_call      = { "k" = "v", (var.s) = "w" }
  encoded       = jsonencode(var.ports)
  encoded_map   = jsonencode({ "port" = "80" })
  maybe_empty   = try(coalesce(var.s, ""), "")
  never_empty   = coalesce(var.s, "x")
  maybe_no_list = try(coalescelist(var.l, var.l), [])
  hash          = filemd5("${path.module}/data.txt")
  hash_64       = filebase64sha256("data.txt")
  binary        = filebase64("data.txt")
  text_hash     = sha1(var.s)
  hidden        = tonumber("1.5")
  workspace     = terraform.workspace
}
