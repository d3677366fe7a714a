terraform {
  source = "../../mods//app"
  extra_arguments "vars" {
    commands = get_terraform_commands_that_need_vars()
    env_vars = { TF_VAR_replicas = "3" }
  }
}
