terraform apply -var "names=$NAMES"
