locals { a = "${2}" }
