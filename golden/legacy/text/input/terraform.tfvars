from_file = "${literal}"
