exclude = ["modules/aws/vpc/files/**"]
