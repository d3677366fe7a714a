locals {
  policy = yamlencode({
    # Stays where it is.
    inner   =   yamlencode([1,2])
  })
  decoded = jsondecode("{}")
  spread  = jsonencode([1]...)
}
