replicas = 3
zone     = "a"
