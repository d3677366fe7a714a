terraform {
  backend "s3" {
    bucket       = "states"
    use_lockfile = true
  }
}
