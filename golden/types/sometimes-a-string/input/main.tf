variable "build" {
  default = 1
}

module "image" {
  source = "./image"
  build  = var.build
}
