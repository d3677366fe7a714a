max = 4
