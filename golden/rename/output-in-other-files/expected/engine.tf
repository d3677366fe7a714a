locals {
  engine = "terraform ${module.m.new}"
}
