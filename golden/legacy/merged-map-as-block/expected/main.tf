variable "tags" {
  type = map(string)
  default = {
    "k8s.io/role" = "node"
    team          = "web"
  }
}

variable "sizes" {
  type = map(string)
  default = {
    small = "1"
  }
}
