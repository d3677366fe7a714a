var_files {
  paths  = ["settings/prod.tfvars"]
  module = "modules/db"
}
