dependency "net" {
  config_path = "../net"

  mock_outputs = {
    new = "mock"
  }
}

dependency "db" {
  config_path  = "../db"
  mock_outputs = { old = "mock" }
}

inputs = {
  old = dependency.net.outputs.new
  db  = dependency.db.outputs.old
}
