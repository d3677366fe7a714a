locals {
  environment = basename(path.cwd)
}
