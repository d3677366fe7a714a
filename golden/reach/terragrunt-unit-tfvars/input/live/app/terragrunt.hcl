terraform {
  source = "../../mods//app"
}
