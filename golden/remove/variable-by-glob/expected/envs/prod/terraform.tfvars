is-live = true
bucket  = "b"
