terraform {
  source = "${get_repo_root()}/mods//app"
}
dependency "net" {
  config_path = "../network"
}
inputs = {
  net = dependency.net.outputs.id
}
