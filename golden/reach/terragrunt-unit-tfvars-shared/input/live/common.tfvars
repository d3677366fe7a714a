size = 3
zone = "a"
