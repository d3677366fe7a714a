dependency "net" {
  config_path = "../eu/net"
}

dependencies {
  paths = ["${get_terragrunt_dir()}/../eu/net"]
}
