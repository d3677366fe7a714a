override_resource {
  target = terraform_data.b
}

run "plan" {
  assert {
    condition     = terraform_data.b.id != ""
    error_message = "No ID."
  }
}
