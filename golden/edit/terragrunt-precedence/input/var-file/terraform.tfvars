ttl = 1
