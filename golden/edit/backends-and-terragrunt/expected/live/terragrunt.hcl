remote_state {
  backend = "s3"
  config = {
    bucket       = "state"
    use_lockfile = true
  }
}
