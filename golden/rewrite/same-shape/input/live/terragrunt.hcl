inputs = {
  policy = jsonencode({})
}
