locals {
  policy = jsonencode({
    # Stays where it is.
    inner   =   jsonencode([1,2])
  })
  decoded = jsondecode("{}")
  spread  = jsonencode([1]...)
}
