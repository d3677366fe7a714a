resource "acme_group" {
  to_blocks "labels" {
    to = "label"

    content {
      key    = each.value.key
      sticky = try(each.value.sticky, null)
    }
  }

  to_argument "zone" {
    to    = "zones"
    value = old[*].name
  }
}
