from_tfvars = 50
