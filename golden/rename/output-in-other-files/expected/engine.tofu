locals {
  engine = "tofu ${module.m.new}"
}
