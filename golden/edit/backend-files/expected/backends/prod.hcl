key = "prod"
