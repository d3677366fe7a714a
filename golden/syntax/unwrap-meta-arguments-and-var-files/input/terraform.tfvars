size = "${3}"
