locals {
  queues = ["mail", "thumbnails"]
  region = "eu-west-1"
}

resource "aws_sqs_queue" "jobs" {
  count = length(local.queues)
  name  = element(local.queues, count.index)
}
