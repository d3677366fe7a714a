terraform {
  source = "git::ssh://git@github.com/acme/queue.git?ref=v3.0.0"
}

inputs = {
  c = 1
}
