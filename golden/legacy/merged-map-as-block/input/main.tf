variable "tags" {
  default = {
    "k8s.io/role" = "node"
    team          = "web"
  }
}

variable "sizes" {
  default = {
    small = "1"
  }
}
