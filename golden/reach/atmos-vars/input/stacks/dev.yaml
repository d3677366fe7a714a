vars:
  stage: dev
components:
  terraform:
    vpc/main:
      metadata:
        inherits: [vpc/defaults]
      vars:
        "cidr": 10.1.0.0/16
    db:
      vars:
        cidr: '{{ (atmos.Component "vpc/main" .stack).outputs.id }}'
        network: !terraform.output vpc/main {{ .stack }} id
