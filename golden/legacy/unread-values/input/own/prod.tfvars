on = = true
