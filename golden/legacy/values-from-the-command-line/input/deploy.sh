terraform apply -var 'name="web"' -var 'tags={env="prod"}' -var undeclared=1
