terraform {
  source = "tfr:///acme/queue/aws?version=1.0.0"

  extra_arguments "ttl" {
    commands  = ["plan"]
    arguments = ["-var", "ttl=1"]
  }
}
