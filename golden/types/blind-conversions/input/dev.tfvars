label = 5
