dependency "net" {
  config_path = "../net"
}

dependencies {
  paths = ["${get_terragrunt_dir()}/../net"]
}
