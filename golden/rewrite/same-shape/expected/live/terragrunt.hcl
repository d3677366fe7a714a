inputs = {
  policy = yamlencode({})
}
