key            = "prod"
dynamodb_table = "locks"
