TF_VAR_size=large terraform apply
terraform plan -var size=large
