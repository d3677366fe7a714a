terraform {
  source = "tfr:///acme/queue/aws?version=1.0.0"
}
