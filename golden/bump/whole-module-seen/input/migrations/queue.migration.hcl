source  = "acme/queue/aws"
version = "2.0.0"

rename "output" {
  from = "arn"
  to   = "queue_arn"
}
