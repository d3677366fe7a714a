variable "region" {
  type    = string
  default = "east"
}
