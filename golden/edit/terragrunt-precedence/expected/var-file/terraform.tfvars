ttl = 5
