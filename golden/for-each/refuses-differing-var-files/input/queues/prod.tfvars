names = ["jobs", "mail"]
