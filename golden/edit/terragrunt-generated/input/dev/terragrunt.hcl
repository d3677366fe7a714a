include {
  path = find_in_parent_folders("root.hcl")
}

terraform {
  source = "tfr:///acme/queue/aws?version=1.0.0"
}
