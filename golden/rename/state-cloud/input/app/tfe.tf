data "tfe_outputs" "net" {
  organization = "acme"
  workspace    = "net"
}

locals {
  secret = data.tfe_outputs.net.values.old
  public = data.tfe_outputs.net.nonsensitive_values.old
}
