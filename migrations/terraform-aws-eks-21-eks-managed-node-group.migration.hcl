source  = "terraform-aws-modules/eks/aws//modules/eks-managed-node-group"
version = "21.0.0"

rename "variable" {
  from = "cluster_version"
  to   = "kubernetes_version"
}
