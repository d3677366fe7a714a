terraform {
  source = "../../mods//app"
}
generate "extra" {
  path      = "extra.tf"
  if_exists = "overwrite"
  contents  = file("${get_terragrunt_dir()}/../extra.tf.txt")
}
