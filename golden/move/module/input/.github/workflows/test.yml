run: terraform -chdir=modules/net test
