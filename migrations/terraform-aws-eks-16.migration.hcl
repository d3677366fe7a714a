source  = "terraform-aws-modules/eks/aws"
version = "16.0.0"

module "." {
  report "wait_for_cluster_cmd" { message = "version 16 has no such variable" }

  remove "wait_for_cluster_interpreter" { when = old == ["/bin/sh", "-c"] }
}
