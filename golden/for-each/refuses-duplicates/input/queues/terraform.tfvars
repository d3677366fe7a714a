names = ["mail", "mail"]
