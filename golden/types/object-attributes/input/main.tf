variable "pools" {
  type = map(object({
    create = optional(bool)
    name   = optional(string)
    size   = optional(number)
  }))
  default = null
}

variable "release" {
  default = 1
}

module "pool" {
  source   = "./pool"
  for_each = var.pools != null ? var.pools : {}
  create   = each.value.create
  size     = each.value.size
  quoted   = "false"
  worded   = "auto"
  name     = "pool-${var.release}"
}
