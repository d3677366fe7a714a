ttl: 1
