variable "location" {
  type    = string
  default = "east"
}
