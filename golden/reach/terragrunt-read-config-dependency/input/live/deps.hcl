dependency "net" {
  config_path = "${get_repo_root()}/live/net"
}
