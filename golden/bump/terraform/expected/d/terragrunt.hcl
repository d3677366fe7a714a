terraform_version_constraint = ">= 1.11.4, < 2.0"
