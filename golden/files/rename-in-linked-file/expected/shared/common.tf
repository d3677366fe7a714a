variable "location" {}
