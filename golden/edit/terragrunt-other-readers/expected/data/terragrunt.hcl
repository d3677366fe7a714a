terraform {
  source = "tfr:///acme/queue/aws?version=1.0.0"
}

inputs = yamldecode(file("inputs.yaml"))
