module "./modules/queue" {
  unset "legacy" {}
}
