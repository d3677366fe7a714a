terraform_version_constraint = "> 1.0, < 2.0"
