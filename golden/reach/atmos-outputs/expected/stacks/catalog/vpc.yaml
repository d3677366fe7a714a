components:
  terraform:
    vpc/defaults:
      metadata:
        type: abstract
        component: vpc
      vars:
        cidr: 10.0.0.0/16 # für alle
