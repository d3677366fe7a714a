TF_VAR_instance_size=large terraform apply
terraform plan -var instance_size=large
