run "setup" {
  module {
    source  = "acme/queue/aws"
    version = "1.0.0"
  }
}
