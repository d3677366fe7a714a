version_value = "1.0"
