terraform {
  source = "git::ssh://git@github.com/acme/queue.git?ref=v1.0.0"
}

inputs = {
  a = 1
}
