terraform {
  source = "../../modules/queue"
}

generate "provider" {
  path      = "provider.tf"
  if_exists = "overwrite"
  contents  = run_cmd("${get_repo_root()}/bin/provider.sh")
}

inputs = {
  region = "eu-west-1"
}
