locals {
  name = format("%s-%s", "web", var.env)
}
