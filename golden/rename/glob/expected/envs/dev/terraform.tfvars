is_live = true
bucket  = "b"
