terraform {
  source = "../../mods//net"
}
