terraform { source = "../../modules//app" }
dependency "net" { config_path = "../net" }
inputs = { net = dependency.net.outputs.net_id }
