locals {
  engine = "terraform ${module.m.old}"
}
