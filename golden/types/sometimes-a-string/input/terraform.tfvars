build = "02"
