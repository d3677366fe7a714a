override_resource {
  target = terraform_data.a
}

run "plan" {
  assert {
    condition     = terraform_data.a.id != ""
    error_message = "No ID."
  }
}
