size = "another variable"
