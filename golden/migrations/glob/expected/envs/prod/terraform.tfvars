live   = true
bucket = "b"
