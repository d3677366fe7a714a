module "acme/queue/aws" {
  where = ["fifo == true"]

  rename "ttl" {
    to = "limits.seconds"
  }

  unset "legacy" {}
}
