# Each run reads the whole repository, so all the files go to one process.
- id: tfmigrate-check
  name: tfmigrate check
  description: Report what `tfmigrate apply` would change.
  entry: tfmigrate check
  language: rust
  require_serial: true
  files: &files |
    (?x)(
      \.(tf|tofu|tfvars|hcl)(\.json)?
      | \.(tftest|tofutest|tfmock|tfquery|tfcomponent|tfstack)\.json
      | \.tfvars\.(example|sample|dist)
      | \.(tfbackend|backend|terraform-version|tool-versions)
      | (^|/)(atmos|stacks/.*)\.ya?ml
    )$

- id: tfmigrate-apply
  name: tfmigrate apply
  description: Run the rules and the pending migrations.
  entry: tfmigrate apply --yes
  language: rust
  require_serial: true
  files: *files
