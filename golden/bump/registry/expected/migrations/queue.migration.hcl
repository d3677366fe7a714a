source  = "acme/queue/aws"
version = "2.0.0"

rename "variable" {
  from = "name"
  to   = "queue_name"
}

rename "output" {
  from = "arn"
  to   = "queue_arn"
}
