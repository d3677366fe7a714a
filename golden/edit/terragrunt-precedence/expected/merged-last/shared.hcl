inputs = {
  ttl = 5
}
