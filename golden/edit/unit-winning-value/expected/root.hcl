inputs = { size = 1 }
