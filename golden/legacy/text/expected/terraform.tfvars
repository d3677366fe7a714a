from_file = "$${literal}"
