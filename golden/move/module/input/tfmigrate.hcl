exclude = ["modules/net/files/**"]
