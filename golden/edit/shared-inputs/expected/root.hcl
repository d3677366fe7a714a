inputs = {
  ttl = 60
}
