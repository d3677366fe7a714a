variables:
  TF_VAR_region: eu-west-1
