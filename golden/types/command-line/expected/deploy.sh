terraform apply -var debug=True -var verbose=true -var "hosts=$HOSTS" -var public=false -var zones=b
