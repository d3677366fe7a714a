inputs = { size = 2 }
