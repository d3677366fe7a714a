components:
  terraform:
    base_path: components/terraform
stacks:
  base_path: stacks
