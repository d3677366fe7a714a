source  = "terraform-aws-modules/eks/aws"
version = "18.0.0"

rename "variable" {
  from = "cluster_create_security_group"
  to   = "create_cluster_security_group"
}

rename "variable" {
  from = "cluster_iam_role_name"
  to   = "iam_role_name"
}

rename "variable" {
  from = "cluster_log_kms_key_id"
  to   = "cloudwatch_log_group_kms_key_id"
}

rename "variable" {
  from = "cluster_log_retention_in_days"
  to   = "cloudwatch_log_group_retention_in_days"
}

rename "variable" {
  from = "create_eks"
  to   = "create"
}

rename "variable" {
  from = "iam_path"
  to   = "iam_role_path"
}

rename "variable" {
  from = "manage_cluster_iam_resources"
  to   = "create_iam_role"
}

rename "variable" {
  from = "permissions_boundary"
  to   = "iam_role_permissions_boundary"
}

rename "variable" {
  from = "subnets"
  to   = "subnet_ids"
}
