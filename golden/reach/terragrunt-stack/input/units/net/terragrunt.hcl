terraform {
  source = "${get_repo_root()}/mods//net"
}
