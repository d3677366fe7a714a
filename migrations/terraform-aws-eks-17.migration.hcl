source  = "terraform-aws-modules/eks/aws"
version = "17.0.0"

module "." {
  rename "config_output_path" { to = "kubeconfig_output_path" }
}
