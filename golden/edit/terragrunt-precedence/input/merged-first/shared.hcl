inputs = {
  ttl = 1
}
