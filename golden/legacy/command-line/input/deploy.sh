terraform apply -var debug=T -var public=true
