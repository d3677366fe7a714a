variable "is_live" {}
