# Each run indexes the whole repository, so all the files go to one process.
- id: tfmigrate-check
  name: tfmigrate check
  description: Report what `tfmigrate apply` would change.
  entry: tfmigrate check
  language: rust
  files: (\.(tf|tofu|tfvars)(\.json)?|\.migration\.hcl)$
  require_serial: true

- id: tfmigrate-apply
  name: tfmigrate apply
  description: Run the rules and the pending migrations.
  entry: tfmigrate apply --yes
  language: rust
  files: (\.(tf|tofu|tfvars)(\.json)?|\.migration\.hcl)$
  require_serial: true
