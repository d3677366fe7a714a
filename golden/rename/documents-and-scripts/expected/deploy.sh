terraform output -raw old_id
