dependency "net" {
  config_path = "../net"

  mock_outputs = {
    old = "mock"
  }
}

dependency "db" {
  config_path  = "../db"
  mock_outputs = { old = "mock" }
}

inputs = {
  old = dependency.net.outputs.old
  db  = dependency.db.outputs.old
}
