users = [{ name = "zoe", is_admin = true }, { name = "al", is_admin = false }]
