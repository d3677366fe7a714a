override_resource {
  target = module.it.terraform_data.old
  values = { id = "fixed" }
}
run "example" {
  module {
    source = "./examples/basic"
  }
  assert {
    condition     = output.id == "fixed"
    error_message = "not overridden"
  }
}
