override_resource {
  target = module.nat.aws_eip.nat
}

run "address" {
  assert {
    condition     = module.nat.nat_eip_public_ips["a"] != ""
    error_message = "No address."
  }
}
