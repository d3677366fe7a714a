locals {
  engine = "tofu ${module.m.old}"
}
