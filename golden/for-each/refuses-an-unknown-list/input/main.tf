data "aws_sqs_queues" "all" {}

module "a" {
  source = "./queues"
  names  = data.aws_sqs_queues.all.queue_urls
}
