max = 2
